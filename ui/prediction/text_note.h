// Says what about the text throws the prediction off, and offers to mend it: a final space, or a chat model without its
// turns.
#pragma once

#include <QWidget>

namespace lab {

class SceneDocument;

class TextNote : public QWidget {
    Q_OBJECT

public:
    explicit TextNote(SceneDocument& document);
};

} // namespace lab
