// The checkpoints that the model menu offers.
#pragma once

#include <QList>
#include <QString>

namespace lab {

struct KnownModel {
    QString name;
    int megabytes;
    QString description;
};

QList<KnownModel> knownModels();

} // namespace lab
