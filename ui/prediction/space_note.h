// Says that a text ends in a space, which is a token of its own, and offers to remove it.
#pragma once

#include <QWidget>

namespace lab {

class SceneDocument;

class SpaceNote : public QWidget {
    Q_OBJECT

public:
    explicit SpaceNote(SceneDocument& document);
};

} // namespace lab
