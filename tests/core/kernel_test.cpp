// Each kernel against plain Eigen in double, on every instruction set that this machine has.
#include "core/engine/operations.h"
#include "core/engine/packed.h"
#include "core/engine/row_work.h"
#include "core/engine/transformer.h"
#include "core/kernels/kernels.h"
#include "tests/support/scenes.h"

#include <QTest>

using namespace lab;
using namespace lab::test;

class KernelTest : public QObject {
    Q_OBJECT

    Random m_random{1, "kernels"};

    Matrix draw(Index rows, Index cols, double reach = 1)
    {
        return Matrix::NullaryExpr(rows, cols, [&] { return static_cast<float>(m_random.between(-reach, reach)); });
    }

private Q_SLOTS:
    void initTestCase_data()
    {
        QTest::addColumn<qint64>("set");
        for (const kernels::InstructionSet& set : kernels::instructionSets())
            QTest::newRow(set.name) << qint64{set.id};
    }

    void init()
    {
        QFETCH_GLOBAL(const qint64, set);
        kernels::useOnly(set);
        QCOMPARE(kernels::instructionSets().front().id, set);
    }

    void productsOfAnySize()
    {
        for (const int rows : {0, 1, 5, 6, 7, 13, 151}) {
            for (const auto& [depth, cols] :
                 {std::pair{0, 3}, {1, 1}, {3, 6}, {17, 15}, {16, 16}, {64, 33}, {255, 49}, {257, 65}, {531, 201}}) {
                const Matrix x = draw(rows, depth);
                const Matrix w = draw(depth, cols);
                const Matrix bias = draw(1, cols);
                const Table expected = x.cast<double>() * w.cast<double>();
                COMPARE_NEAR(Packed(w).multiply(x, {}).cast<double>(), expected, 3e-5);
                COMPARE_NEAR(Packed::ofTransposed(Matrix(w.transpose())).multiply(x, {}, bias).cast<double>(),
                             expected.rowwise() + bias.row(0).cast<double>(), 3e-5);
                COMPARE_NEAR(Packed(w).transposed().block({0, cols}, {0, depth}).cast<double>(),
                             w.transpose().cast<double>(), 0);
            }
        }
    }

    void weightsOf16BitsGiveTheVeryNumbersOfWidenedOnes()
    {
        for (const Precision precision : {Precision::BFloat16, Precision::Float16}) {
            for (const auto& [depth, cols] : {std::pair{1, 1}, {17, 15}, {64, 33}, {531, 201}}) {
                Matrix w = draw(depth, cols);
                w(0, 0) = 3e-7F; // below the smallest normal number of Float16
                const MatrixOf<Bits16> bits = w.unaryExpr([precision](float number) {
                    using Eigen::numext::bit_cast;
                    return precision == Precision::Float16 ? bit_cast<Bits16>(Eigen::half(number))
                                                           : bit_cast<Bits16>(Eigen::bfloat16(number));
                });
                const Matrix wide = widened(bits, precision);
                COMPARE_NEAR(wide.cast<double>(), w.cast<double>(), 0.004);
                std::vector<Packed> narrow = Packed::together({{depth, cols, precision}, {depth, cols, precision}});
                narrow[0].put<Bits16>(0, bits, false);
                narrow[1].put<Bits16>(0, MatrixOf<Bits16>(bits.transpose()), true);
                for (const int rows : {1, 5, 13}) {
                    const Matrix x = draw(rows, depth);
                    for (const Packed& weights : narrow)
                        QVERIFY(weights.multiply(x, {}) == Packed(wide).multiply(x, {})
                                && weights.block({0, depth}, {0, cols}) == wide);
                }
            }
        }
    }

    void aRowIsTheSameInAnyCompany()
    {
        const Matrix x = draw(40, 300);
        const Packed weights(draw(300, 70));
        const Matrix all = weights.multiply(x, {});
        for (const int first : {1, 7, 39})
            QVERIFY(weights.leftCols(first + 20).multiply(x.bottomRows(40 - first), {})
                    == all.bottomLeftCorner(40 - first, first + 20));
    }

    void softmaxOverTheAllowedCells()
    {
        for (const int cols : {1, 2, 7, 8, 9, 31, 100}) {
            for (const double reach : {1.0, 30.0, 1e6}) {
                const Matrix scores = draw(20, cols, reach);
                Matrix mask = (draw(20, cols).array() > -0.4F).cast<float>();
                mask.row(3).setZero();
                Table expected = (mask.array() != 0).select(scores.cast<double>(), -1e300);
                expected
                    = (expected.colwise() - expected.rowwise().maxCoeff()).array().exp() * mask.cast<double>().array();
                expected.array().colwise() /= expected.rowwise().sum().array().max(1e-9);
                const Matrix shares = softmax(scores, mask);
                COMPARE_NEAR(shares.cast<double>(), expected, 1e-6);
                QVERIFY(((mask.array() == 0) <= (shares.array() == 0)).all());
            }
        }
    }

    void activations()
    {
        Matrix x = draw(3, 101, 12);
        x.row(0).head(7) << 0, 1e-30F, 90, -90, 3e38F, -3e38F, -1e6F;
        for (const Activation kind : {Activation::Relu, Activation::Gelu, Activation::GeluTanh, Activation::QuickGelu,
                                      Activation::Silu, Activation::Tanh}) {
            const Table expected = activated<double>(x.cast<double>(), kind);
            const Table size = expected.cwiseAbs().cwiseMax(1);
            COMPARE_NEAR(activate(x, kind, {}).cast<double>().cwiseQuotient(size), expected.cwiseQuotient(size), 1e-6);
        }
    }

    void norms()
    {
        for (const NormKind kind : {NormKind::Layer, NormKind::RootMeanSquare}) {
            for (const auto& [cols, reach] : {std::pair{1, 1.0}, {3, 1.0}, {17, 1e30}, {771, 50.0}}) {
                const Architecture model{.normKind = kind};
                const Matrix x = draw(9, cols, reach);
                const Matrix gain = draw(1, cols);
                const Matrix shift = draw(1, cols);
                const Table expected = normalized<double>(x.cast<double>(), gain.cast<double>(), model).rowwise()
                    + shift.row(0).cast<double>();
                COMPARE_NEAR(norm(x, gain, shift, model, {}).cast<double>(), expected, 2e-6);
            }
        }
    }

    void overflowIsFoundAnywhere()
    {
        Matrix x = draw(3, 11, 3e38);
        QVERIFY(isFinite(x));
        for (float& number : x.reshaped<Eigen::RowMajor>()) {
            for (const float bad : {INFINITY, -INFINITY, NAN}) {
                const float good = std::exchange(number, bad);
                QVERIFY(!isFinite(x));
                number = good;
            }
        }
    }
};

TEST_SUITE(KernelTest)
#include "kernel_test.moc"
