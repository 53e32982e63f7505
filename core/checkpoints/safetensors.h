// The tensors of a checkpoint: one safetensors file or several shards, checked, and read as they are needed.
#pragma once

#include "core/base/job.h"
#include "core/base/matrix.h"

#include <QCoreApplication>
#include <QHash>
#include <QIODevice>

namespace lab {

class TensorFile;

struct Tensor {
    QString name;
    QString type;
    QList<qint64> shape;
    std::shared_ptr<TensorFile> file;
    qint64 offset = 0; ///< in bytes, as is the size
    qint64 size = 0;

    /// Throws an Error unless the tensor has that shape and a type that can be read. A vector counts as one row.
    void require(qint64 rows, qint64 cols) const;
    int rows() const { return shape.size() == 2 ? static_cast<int>(shape.first()) : 1; }
    Precision precision() const;
    /// As float32.
    Matrix read(Span rows, Span cols) const;
    /// As they are stored, for a tensor of F16 or BF16.
    MatrixOf<Bits16> readBits(Span rows, Span cols) const;
    /// Throws an Error if the file no longer holds them.
    QByteArray bytes(qint64 first, qint64 count) const;
    bool hasTheBytesOf(const Tensor& other) const;

    Q_DECLARE_TR_FUNCTIONS(lab::Tensor)
};

class Tensors {
    Q_DECLARE_TR_FUNCTIONS(lab::Tensors)

public:
    /// Each throws an Error that names the file and what is wrong with it.
    static Tensors ofFolder(const QString& folder);
    static Tensors ofFile(const QString& path);
    static Tensors ofBytes(const QByteArray& bytes);

    static bool areIn(const QString& folder);

    const Tensor* find(const QString& name) const;
    QStringList names() const { return m_tensors.keys(); }

private:
    void add(std::unique_ptr<QIODevice> device);

    QHash<QString, Tensor> m_tensors;
};

} // namespace lab
