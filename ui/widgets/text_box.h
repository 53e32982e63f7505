// A field for a text that is mostly one line. Shift+Enter begins another, and the box grows to show a few.
#pragma once

#include <QPlainTextEdit>

namespace lab {

class TextBox : public QPlainTextEdit {
    Q_OBJECT

public:
    TextBox(const QString& name, const QString& spokenName);

    /// As it was given, until the user changes it.
    QString text() const;
    void setText(const QString& text);

    QSize sizeHint() const override;
    QSize minimumSizeHint() const override;

Q_SIGNALS:
    /// By the user.
    void edited();
    /// On Enter, and on leaving the box.
    void finished();

protected:
    bool event(QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;

private:
    std::optional<QString> m_given = QString(); ///< the document would turn its carriage returns into line feeds
    bool m_setting = false;
};

} // namespace lab
