#include "core/checkpoints/stored_weights.h"

#include "core/base/memory.h"
#include "core/engine/catalog.h"

#include <mutex>

namespace lab {

StoredWeights::StoredWeights(const Checkpoint& checkpoint, const Family& family)
{
    const Catalog catalog(family.architecture, {});
    for (const MatrixId& id : catalog.learned()) {
        const auto special = family.storedInStack.find({id.place.stack, id.stage});
        const Stored& stored = special == family.storedInStack.end() ? family.stored.at(id.stage) : special->second;
        const QString names = QString(stored.name).replace("%1", num(id.place.layer));
        const Tensor* tensor = checkpoint.find(names);
        if (!tensor)
            throw Error(tr("the tensor %1 is missing from its weights").arg(names.section(u'|', 0, 0)));

        const int next = id.place.layer + 1;
        if (id.stage == Stage::Wq && next == family.architecture.layersOf(id.place.stack)
            && checkpoint.find(QString(stored.name).replace("%1", num(next))))
            throw Error(tr("its weights file has more layers than the %1 in config.json").arg(next));

        const Entry entry = catalog.at(id);
        const int inputs = entry.rows.size;
        const int outputs = entry.cols.size * family.architecture.slotsOf(id.stage);
        if (stored.layout == Stored::Transposed) {
            tensor->require(qint64{outputs} * stored.parts, inputs);
            m_all.push_back({id, tensor, stored, outputs, inputs});
        } else {
            tensor->require(inputs, qint64{outputs} * stored.parts);
            m_all.push_back({id, tensor, stored, inputs, outputs});
        }
    }
    // The largest first, so that the threads end together. Then as they lie in the file, which reading ahead needs.
    std::ranges::stable_sort(
        m_all, {}, [](const Located& one) { return std::pair{!one.isTableOfOutcomes(), one.tensor->offset}; });
}

/// Logits are a product with the transpose of such a table, so that is what is laid out.
bool StoredWeights::Located::isTableOfOutcomes() const
{
    return id.stage == Stage::EmbeddingTable || id.stage == Stage::Unembedding || id.stage == Stage::LabelTable;
}

Packed::Shape StoredWeights::Located::shape() const
{
    // Gains and biases are few, and are read as floats at every step.
    return {isTurned() ? cols : rows, isTurned() ? rows : cols, rows > 1 ? tensor->precision() : Precision::Float32};
}

template <class Number>
MatrixOf<Number> StoredWeights::Located::read(Span wanted, Reader<Number> reader) const
{
    const auto part = [&](Span down, Span across) { return (tensor->*reader)(down, across); };
    if (stored.parts == 1)
        return part(wanted, {0, cols});

    // The outputs lie in runs, between those of the other parts.
    const bool inRows = stored.layout == Stored::Layout::Transposed;
    const int size = (inRows ? rows : cols) / stored.groups;
    const Span outputs = inRows ? wanted : Span{0, cols};
    MatrixOf<Number> numbers(wanted.count, cols);
    for (int at = outputs.first; at < outputs.end();) {
        const Span run{(((at / size * stored.parts) + stored.part) * size) + (at % size),
                       std::min(size - (at % size), outputs.end() - at)};
        if (inRows)
            numbers.middleRows(at - outputs.first, run.count) = part(run, {0, cols});
        else
            numbers.middleCols(at, run.count) = part(wanted, run);
        at += run.count;
    }
    return numbers;
}

void StoredWeights::Located::fill(Packed& weights, const Job& job) const
{
    const Blocks blocks{rows, 32}; // so that a tensor is never held twice
    for (int block = 0; block < blocks.count(); ++block) {
        job.check();
        if (shape().precision != Precision::Float32) {
            weights.put<Bits16>(blocks[block].first, read(blocks[block], &Tensor::readBits), isTurned());
            continue;
        }
        Matrix numbers = read(blocks[block], &Tensor::read);
        if (stored.lessOne)
            numbers.array() += 1;
        weights.put<float>(blocks[block].first, numbers, isTurned());
    }
}

qint64 StoredWeights::bytesInMemory() const
{
    qint64 bytes = 0;
    for (const Located& one : m_all)
        bytes += one.shape().bytes();
    return bytes;
}

std::shared_ptr<const Parameters> StoredWeights::read(const Job& job) const
{
    std::vector<Packed::Shape> shapes;
    std::ranges::transform(m_all, std::back_inserter(shapes), &Located::shape);
    std::vector<Packed> all = Packed::together(shapes);
    std::mutex mutex;
    int done = 0;
    parallelFor(static_cast<int>(all.size()), 1e9, job, [&](int index) {
        m_all[index].fill(all[index], job);
        const std::scoped_lock lock(mutex);
        job.report(tr("Loading the weights"), ++done / static_cast<double>(all.size()));
    });

    const std::shared_ptr<Parameters> parameters(new Parameters, [](const Parameters* unused) {
        delete unused;
        returnFreedMemory(); // that of the model's passes, which have all gone before it
    });
    for (std::size_t index = 0; index < all.size(); ++index)
        parameters->emplace(m_all[index].id, m_all[index].isTableOfOutcomes() ? all[index].transposed() : all[index]);
    return parameters;
}

} // namespace lab
