// The checkpoints that the model menu offers.
#pragma once

#include <QList>
#include <QString>

namespace lab {

/// The real model that is offered after Word meanings.
inline const QString miniLmModel = QStringLiteral("sentence-transformers/all-MiniLM-L12-v2");

struct KnownModel {
    QString name;
    int megabytes;
    QString description;
};

QList<KnownModel> knownModels();

} // namespace lab
