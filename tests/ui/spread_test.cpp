// The measured spread of scores against the √d law, and its page.
#include "tests/support/driver.h"
#include "ui/plots/spread_plots.h"

#include <QtWidgets>

using namespace lab;
using namespace lab::test;

class SpreadTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// A sum of d products of independent standard normal numbers has variance d. With 250 queries, the standard error
    /// of the measured deviation is 5.2% at d = 1, where it is largest, and under 2% from d = 16 on.
    void theSpreadFollowsTheRootOfD()
    {
        const Spread spread(0);
        for (const int size : {1, 2, 4, 16, 64, 256, 512}) {
            const double tolerance = size < 16 ? 0.16 : 0.06;
            QVERIFY(std::abs((spread.deviation(size, false) / std::sqrt(size)) - 1) < tolerance);
            QVERIFY(std::abs(spread.deviation(size, true) - 1) < tolerance);
            COMPARE_NEAR(spread.shares(size, false).rowwise().sum(), Table::Ones(Spread::queries, 1), 1e-12);
        }
        QVERIFY(spread.shares(512, false).rowwise().maxCoeff().mean() > 0.9);
        QVERIFY(spread.shares(512, true).rowwise().maxCoeff().mean() < 0.45);
    }

    void theSliderChoosesD()
    {
        Driver app({}, {1280, 720});
        app.viewState().change([](View& view) { view.page = "spread"; });
        app.settle();
        app.find<QSlider>("spreadSize").setFocus();
        const auto shares = [&](const char* name) { return app.find<ShareColumns>(name).shares(); };
        app.key(Qt::Key_Home);
        COMPARE_NEAR(shares("unscaledShares"), shares("scaledShares"), 0);
        app.key(Qt::Key_End);
        const Table sharpened = shares("scaledShares").array().pow(std::sqrt(512));
        COMPARE_NEAR(shares("unscaledShares"), sharpened / sharpened.sum(), 1e-9);
        app.click("spreadAgain");
        QVERIFY(distance(shares("unscaledShares"), sharpened / sharpened.sum()) > 1e-6);
        QCOMPARE(app.layoutFault(), "");
    }
};

TEST_SUITE(SpreadTest)
#include "spread_test.moc"
