// The tensors of a checkpoint: one safetensors file or several shards, memory-mapped and checked.
#pragma once

#include "core/base/job.h"
#include "core/base/matrix.h"

#include <QCoreApplication>
#include <QFile>
#include <QHash>

namespace lab {

struct Tensor {
    QString name;
    QString type;
    QList<qint64> shape;
    QByteArrayView bytes; ///< not aligned

    /// Throws an Error unless the tensor has that shape and a type that can be read. A vector counts as one row.
    void require(qint64 rows, qint64 cols) const;
    int rows() const { return shape.size() == 2 ? static_cast<int>(shape.first()) : 1; }
    /// As float32.
    Matrix read(Span rows, Span cols) const;

    Q_DECLARE_TR_FUNCTIONS(lab::Tensor)
};

class Tensors {
    Q_DECLARE_TR_FUNCTIONS(lab::Tensors)

public:
    /// Both throw an Error that names the file and what is wrong with it.
    static Tensors ofFolder(const QString& folder);
    static Tensors ofFile(const QString& path);

    const Tensor* find(const QString& name) const;
    QStringList names() const { return m_tensors.keys(); }

private:
    void add(const QString& path);

    std::vector<std::unique_ptr<QFile>> m_files; // each holds its mapping
    QHash<QString, Tensor> m_tensors;
};

} // namespace lab
