#include "ui/window/glossary.h"

#include "core/base/text.h"
#include "core/teaching/terms.h"
#include "ui/theme/theme.h"
#include "ui/widgets/dialogs.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScrollBar>
#include <QTextBrowser>

namespace lab {

Glossary::Glossary(QWidget* parent) : QDialog(parent), m_search(new QLineEdit), m_list(new QTextBrowser)
{
    setObjectName("glossary");
    letOutlastTheWork(*this);
    setWindowTitle(tr("Terms"));
    m_search->setObjectName("termSearch");
    m_search->setAccessibleName(tr("Find a term"));
    m_search->setPlaceholderText(tr("Find a term, or a name used elsewhere"));
    m_search->setClearButtonEnabled(true);
    m_list->setObjectName("terms");
    m_list->setAccessibleName(tr("Terms"));
    m_list->setFrameShape(QFrame::NoFrame);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_search);
    layout->addWidget(m_list);
    resize(px(460), px(560));
    connect(m_search, &QLineEdit::textChanged, this, &Glossary::refresh);
    refresh();
}

void Glossary::lookUp(const QString& search)
{
    m_search->setText(search);
    m_search->selectAll();
    m_search->setFocus();
    show();
    raise();
    activateWindow();
}

void Glossary::refresh()
{
    QString html;
    for (const Definition& term : termsWith(m_search->text())) {
        const QString name = term.matrix.isEmpty() ? QString() : tr("the matrix %1").arg(inQuotes(term.matrix));
        html += QString("<p><b style='color:%1'>%2</b> &nbsp;<span style='color:%3'>%4</span><br>%5</p>")
                    .arg(theme().accentText.name(), term.title.toHtmlEscaped(), theme().muted.name(),
                         name.toHtmlEscaped(), term.meaning.toHtmlEscaped());
    }
    m_list->document()->setDocumentMargin(px(12));
    if (html.isEmpty())
        m_list->setPlainText(tr("No term mentions %1.").arg(inQuotes(m_search->text())));
    else
        m_list->setHtml(html);
}

void Glossary::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::StyleChange) // the theme's colours are in the text
        refresh();
    QDialog::changeEvent(event);
}

void Glossary::keyPressEvent(QKeyEvent* event)
{
    const int key = event->key();
    if (key == Qt::Key_Up || key == Qt::Key_Down || key == Qt::Key_PageUp || key == Qt::Key_PageDown) {
        QScrollBar* bar = m_list->verticalScrollBar(); // so that the list scrolls while the search has the keyboard
        const int step = key == Qt::Key_Up || key == Qt::Key_Down ? bar->singleStep() : bar->pageStep();
        bar->setValue(bar->value() + (key == Qt::Key_Up || key == Qt::Key_PageUp ? -step : step));
    } else {
        QDialog::keyPressEvent(event);
    }
}

} // namespace lab
