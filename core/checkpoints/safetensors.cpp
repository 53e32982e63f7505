#include "core/checkpoints/safetensors.h"

#include "core/base/json.h"
#include "core/hub/model_files.h"
#include "core/kernels/kernels.h"

#include <QBuffer>
#include <QDir>
#include <QtEndian>

#include <mutex>

namespace lab {

/// Read, and not mapped: a mapped file that another program cuts short kills this one with a bus error.
class TensorFile {
    Q_DECLARE_TR_FUNCTIONS(lab::TensorFile)

public:
    explicit TensorFile(std::unique_ptr<QIODevice> device) : m_device(std::move(device))
    {
        if (!m_device->open(QIODevice::ReadOnly | QIODevice::Unbuffered))
            throw Error(tr("can’t be read: %1").arg(m_device->errorString()));
    }

    qint64 size() const { return m_device->size(); }

    QByteArray read(qint64 offset, qint64 count)
    {
        const std::scoped_lock lock(m_mutex);
        QByteArray bytes = m_device->seek(offset) ? m_device->read(count) : QByteArray();
        if (bytes.size() != count)
            throw Error(tr("the weights file was cut short while it was being read; download it again"));
        return bytes;
    }

private:
    std::unique_ptr<QIODevice> m_device;
    std::mutex m_mutex;
};

namespace {

static_assert(std::endian::native == std::endian::little, "safetensors are little-endian");

constexpr quint64 longestHeader = 100'000'000;

int bitsOf(const QString& type)
{
    static const QHash<QString, int> bits{{"F4", 4},   {"F6_E2M3", 6}, {"F6_E3M2", 6}, {"BOOL", 8}, {"U8", 8},
                                          {"I8", 8},   {"I16", 16},    {"U16", 16},    {"F16", 16}, {"BF16", 16},
                                          {"I32", 32}, {"U32", 32},    {"F32", 32},    {"I64", 64}, {"U64", 64},
                                          {"F64", 64}, {"C64", 64}};
    return type.startsWith("F8_") ? 8 : bits.value(type);
}

qint64 toSize(const JsonValue& value)
{
    const qint64 size = value.raw().toInteger(-1);
    if (size < 0)
        throw value.error(tr("expected a size"));
    return size;
}

/// The numbers of all tensors begin at `start`.
Tensor readEntry(const JsonValue& entry, const std::shared_ptr<TensorFile>& file, qint64 start)
{
    Tensor tensor{entry.path(), entry["dtype"].toString(), {}, file};
    qint64 bits = bitsOf(tensor.type);
    if (bits == 0)
        throw entry.error(tr("unknown type %1").arg(inQuotes(tensor.type)));
    for (const JsonValue& side : entry["shape"].items()) {
        tensor.shape << toSize(side);
        if (qMulOverflow(bits, tensor.shape.last(), &bits))
            throw entry.error(tr("its shape is impossibly large"));
    }
    const std::vector<JsonValue> offsets = entry["data_offsets"].items();
    if (offsets.size() != 2 || bits % 8 != 0 || toSize(offsets[1]) - toSize(offsets[0]) != bits / 8)
        throw entry.error(tr("its offsets don’t match its shape"));
    if (toSize(offsets[1]) > file->size() - start)
        throw Error(tr("the file is cut short, in the middle of %1; download it again").arg(tensor.name));
    tensor.offset = start + toSize(offsets[0]);
    tensor.size = bits / 8;
    return tensor;
}

template <typename Number>
MatrixOf<Number> numbersOf(const Tensor& tensor, Span rows, Span cols)
{
    MatrixOf<Number> numbers(rows.count, cols.count);
    constexpr qint64 each = sizeof(Number);
    const qint64 rowSize = tensor.shape.last() * each;
    const QByteArray stored = tensor.bytes(rows.first * rowSize, rows.count * rowSize);
    for (Index row = 0; row < numbers.rows(); ++row)
        std::memcpy(numbers.row(row).data(), stored.constData() + (row * rowSize) + (cols.first * each),
                    cols.count * sizeof(Number));
    return numbers;
}

Error notFinite(const Tensor& tensor)
{
    return Error(tr("The tensor %1 holds NaN or infinity; the model’s files are damaged.").arg(tensor.name));
}

} // namespace

void Tensor::require(qint64 rows, qint64 cols) const
{
    if (type != "F32" && type != "F16" && type != "BF16")
        throw Error(tr("the tensor %1 is of type %2; only F32, F16 and BF16 are supported").arg(name, type));
    if (shape != QList{rows, cols} && (rows != 1 || shape != QList{cols})) {
        QStringList sides;
        for (const qint64 side : shape)
            sides << num(side);
        throw Error(tr("the tensor %1 has the shape [%2], but config.json implies %3")
                        .arg(name, sides.join(", "), shapeText(rows, cols)));
    }
}

Precision Tensor::precision() const
{
    return type == "F32" ? Precision::Float32 : type == "F16" ? Precision::Float16 : Precision::BFloat16;
}

Matrix Tensor::read(Span rows, Span cols) const
{
    if (precision() != Precision::Float32)
        return widened(readBits(rows, cols), precision());
    Matrix numbers = numbersOf<float>(*this, rows, cols);
    if (!kernels::allFinite(numbers.data(), numbers.size()))
        throw notFinite(*this);
    return numbers;
}

MatrixOf<Bits16> Tensor::readBits(Span rows, Span cols) const
{
    MatrixOf<Bits16> numbers = numbersOf<Bits16>(*this, rows, cols);
    const Bits16 exponent = precision() == Precision::Float16 ? 0x7C00 : 0x7F80; // all set in NaN and infinity
    Bits16 faults = 0;
    for (const Bits16 bits : std::span(numbers.data(), numbers.size()))
        faults |= (bits & exponent) == exponent ? 1 : 0;
    if (faults != 0)
        throw notFinite(*this);
    return numbers;
}

QByteArray Tensor::bytes(qint64 first, qint64 count) const
{
    return file->read(offset + first, count);
}

bool Tensor::hasTheBytesOf(const Tensor& other) const
{
    constexpr qint64 chunk = 1 << 20;
    bool same = size == other.size;
    for (qint64 first = 0; same && first < size; first += chunk)
        same = bytes(first, std::min(chunk, size - first)) == other.bytes(first, std::min(chunk, size - first));
    return same;
}

void Tensors::add(std::unique_ptr<QIODevice> device)
{
    const auto file = std::make_shared<TensorFile>(std::move(device));
    const qint64 size = file->size();
    if (size < 8)
        throw Error(tr("the file is cut short; download it again"));
    const QByteArray first = file->read(0, std::min<qint64>(size, 64));
    const auto length = qFromLittleEndian<quint64>(first.constData());
    if (first.startsWith("version https://git-lfs"))
        throw Error(tr("this is a Git LFS pointer, not the weights; run “git lfs pull” in that folder"));
    if (length > longestHeader || std::cmp_greater(length + 8, size))
        throw Error(tr("this is not a safetensors file, or it is cut short"));
    const qint64 start = 8 + static_cast<qint64>(length);
    const JsonValue header = within(tr("header"), [&] { return parseJson(file->read(8, start - 8)); });

    std::vector<std::pair<qint64, qint64>> extents{{size, size}};
    for (const QString& name : header.keys()) {
        if (name == "__metadata__")
            continue;
        if (m_tensors.contains(name))
            throw Error(tr("the tensor %1 is in another shard too").arg(name));
        const Tensor& tensor = m_tensors[name] = readEntry(header[name], file, start);
        extents.emplace_back(tensor.offset, tensor.offset + tensor.size);
    }
    std::ranges::sort(extents);
    qint64 reached = start;
    for (const auto& [begin, end] : extents) {
        if (begin != std::exchange(reached, end))
            throw Error(tr("its tensors overlap or leave bytes unused; the file is damaged"));
    }
}

Tensors Tensors::ofFile(const QString& path)
{
    Tensors tensors;
    within(QFileInfo(path).fileName(), [&] { tensors.add(std::make_unique<QFile>(path)); });
    return tensors;
}

Tensors Tensors::ofBytes(const QByteArray& bytes)
{
    auto buffer = std::make_unique<QBuffer>();
    buffer->setData(bytes);
    Tensors tensors;
    tensors.add(std::move(buffer));
    return tensors;
}

Tensors Tensors::ofFolder(const QString& folder)
{
    const QDir dir(folder);
    if (dir.exists(hub::weightsFile))
        return ofFile(dir.filePath(hub::weightsFile));
    if (!areIn(folder))
        throw Error(dir.exists("pytorch_model.bin") ? tr("model.safetensors is missing. pytorch_model.bin is a pickle, "
                                                         "which can run code, and is never read")
                                                    : tr("model.safetensors is missing"));

    Tensors tensors;
    for (const QString& shard : hub::shardsIn(dir.filePath(hub::indexFile)))
        within(shard, [&] { tensors.add(std::make_unique<QFile>(dir.filePath(shard))); });
    return tensors;
}

bool Tensors::areIn(const QString& folder)
{
    return QDir(folder).exists(hub::weightsFile) || QDir(folder).exists(hub::indexFile);
}

const Tensor* Tensors::find(const QString& name) const
{
    const auto found = m_tensors.constFind(name);
    return found == m_tensors.cend() ? nullptr : &*found;
}

} // namespace lab
