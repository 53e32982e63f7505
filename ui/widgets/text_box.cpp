#include "ui/widgets/text_box.h"

#include <QKeyEvent>
#include <QScopedValueRollback>

namespace lab {

TextBox::TextBox(const QString& name, const QString& spokenName)
{
    setObjectName(name);
    setAccessibleName(spokenName);
    setLineWrapMode(NoWrap);
    setTabChangesFocus(true);
    setUndoRedoEnabled(false); // typing belongs in the scene's history
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    connect(this, &QPlainTextEdit::blockCountChanged, this, &QWidget::updateGeometry);
    connect(document(), &QTextDocument::contentsChanged, this, [this] {
        if (m_setting)
            return;
        m_given.reset();
        Q_EMIT edited();
    });
}

QString TextBox::text() const
{
    // toPlainText() would turn a no-break space into a plain one.
    return m_given ? *m_given : document()->toRawText().replace(QChar::ParagraphSeparator, u'\n');
}

void TextBox::setText(const QString& text)
{
    const QScopedValueRollback setting(m_setting, true);
    setPlainText(text);
    m_given = text;
}

QSize TextBox::sizeHint() const
{
    constexpr int mostLines = 3;
    ensurePolished();
    const double lines = std::min(blockCount(), mostLines) * std::ceil(QFontMetricsF(font()).height());
    const int around = contentsMargins().top() + contentsMargins().bottom() + 1;
    return {17 * fontMetrics().averageCharWidth(), qRound(lines + (2 * document()->documentMargin())) + around};
}

QSize TextBox::minimumSizeHint() const
{
    return {4 * fontMetrics().averageCharWidth(), sizeHint().height()};
}

bool TextBox::event(QEvent* event)
{
    const auto* key = event->type() == QEvent::ShortcutOverride ? dynamic_cast<QKeyEvent*>(event) : nullptr;
    if (key && (key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo)))
        return true; // without accepting it, so that the window's action gets the key
    return QPlainTextEdit::event(event);
}

void TextBox::keyPressEvent(QKeyEvent* event)
{
    if (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter)
        QPlainTextEdit::keyPressEvent(event);
    else if (event->modifiers().testFlag(Qt::ShiftModifier))
        insertPlainText("\n");
    else
        Q_EMIT finished();
}

void TextBox::focusOutEvent(QFocusEvent* event)
{
    QPlainTextEdit::focusOutEvent(event);
    if (event->reason() != Qt::PopupFocusReason)
        Q_EMIT finished();
}

} // namespace lab
