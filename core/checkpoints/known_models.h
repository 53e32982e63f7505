// The checkpoints that the model menu offers.
#pragma once

#include <QList>
#include <QString>

namespace lab {

/// The real model that is offered after Word meanings.
inline const QString miniLmModel = QStringLiteral("sentence-transformers/all-MiniLM-L12-v2");

struct KnownModel {
    QString group; ///< what it is good for showing
    QString name;
    int megabytes; ///< of its weights, on disk and in memory
    QString description;
};

/// Group by group.
QList<KnownModel> knownModels();

} // namespace lab
