// Says that a text ends in a space, which is a token of its own, and offers to remove it.
#pragma once

#include <QWidget>

namespace lab {

class Document;

class SpaceNote : public QWidget {
    Q_OBJECT

public:
    explicit SpaceNote(Document& document);
};

} // namespace lab
