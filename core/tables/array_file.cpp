#include "core/tables/array_file.h"

#include "core/base/decimal.h"
#include "core/base/error.h"
#include "core/base/file_kind.h"
#include "core/base/limits.h"
#include "core/checkpoints/safetensors.h"

#include <QRegularExpression>
#include <QtEndian>

namespace lab {
namespace {

using ReadNumber = double (*)(const char* bytes, bool bigEndian);

template <class Stored>
double readNumber(const char* bytes, bool bigEndian)
{
    using Bits = QIntegerForSizeof<Stored>::Unsigned;
    const auto value
        = Eigen::numext::bit_cast<Stored>(bigEndian ? qFromBigEndian<Bits>(bytes) : qFromLittleEndian<Bits>(bytes));
    if constexpr (std::is_integral_v<Stored> || std::is_same_v<Stored, double>)
        return static_cast<double>(value);
    else
        return std::isfinite(static_cast<float>(value)) ? shortestDecimal(static_cast<float>(value))
                                                        : static_cast<float>(value);
}

struct NumberType {
    const char* inNpy;
    const char* inSafetensors;
    int size;
    ReadNumber read;
};

const NumberType& typeNamed(const QString& name, const char* NumberType::* inFormat)
{
    static constexpr auto types = std::to_array<NumberType>({{"f2", "F16", 2, readNumber<Eigen::half>},
                                                             {"", "BF16", 2, readNumber<Eigen::bfloat16>},
                                                             {"f4", "F32", 4, readNumber<float>},
                                                             {"f8", "F64", 8, readNumber<double>},
                                                             {"i1", "I8", 1, readNumber<qint8>},
                                                             {"i2", "I16", 2, readNumber<qint16>},
                                                             {"i4", "I32", 4, readNumber<qint32>},
                                                             {"i8", "I64", 8, readNumber<qint64>},
                                                             {"u1", "U8", 1, readNumber<quint8>},
                                                             {"u2", "U16", 2, readNumber<quint16>},
                                                             {"u4", "U32", 4, readNumber<quint32>},
                                                             {"u8", "U64", 8, readNumber<quint64>},
                                                             {"b1", "BOOL", 1, readNumber<quint8>}});
    const auto* type = std::ranges::find(types, name, inFormat);
    if (type == types.end())
        throw Error(tr("its type %1 is not plain numbers; save it again after .astype(float)").arg(inQuotes(name)));
    return *type;
}

struct StoredArray {
    const NumberType& type;
    QList<qint64> shape;
    QByteArrayView data;
    bool bigEndian = false;
    bool byColumns = false; ///< the first index runs fastest
};

QString sidesText(const QList<qint64>& shape)
{
    QStringList sides;
    for (const qint64 side : shape.mid(0, 8))
        sides << num(side);
    return u'[' + sides.join(", ") + u']';
}

/// Layers, heads, rows and columns.
std::array<qint64, 4> sidesOf(const StoredArray& array)
{
    if (array.shape.contains(0))
        throw Error(tr("there are no numbers in it"));
    qint64 count = 1;
    for (const qint64 side : array.shape) {
        count *= std::min<qint64>(side, limits::attentionNumbers + 1); // which can't overflow
        if (count > limits::attentionNumbers)
            throw Error(tr("its shape %1 is past the limit of 4 million numbers, or of 10 million for shares")
                            .arg(sidesText(array.shape)));
    }
    if (array.data.size() != count * array.type.size)
        throw Error(tr("an array of the shape %1 takes %2 bytes, but the file holds %3")
                        .arg(sidesText(array.shape), num(count * array.type.size), num(array.data.size())));

    QList<qint64> sides = QList<qint64>(4, 1) + array.shape;
    if (array.shape.size() == 5 && array.shape[1] == 1) // as stacking the layers of one batch leaves it
        sides.removeAt(5);
    const QList<qint64> last = sides.last(4);
    if (last[0] * last[1] * last[2] * last[3] != count)
        throw Error(tr("its shape %1 is not [layers, heads, n, m]. If it holds a batch of several texts, save one")
                        .arg(sidesText(array.shape)));
    if (last[0] * last[1] > limits::givenHeads)
        throw Error(tr("its shape %1 is past the limit of 10,000 heads in all").arg(sidesText(array.shape)));
    return {last[0], last[1], last[2], last[3]};
}

TableStack tablesOf(const StoredArray& array)
{
    const auto [layers, heads, rows, cols] = sidesOf(array);
    TableStack stack{static_cast<int>(heads)};
    for (qint64 index = 0; index < layers * heads; ++index) {
        const qint64 layer = index / heads;
        const qint64 head = index % heads;
        Table numbers(rows, cols);
        for (Index at = 0; at < numbers.size(); ++at) {
            const Index row = at / cols;
            const Index col = at % cols;
            const qint64 place = array.byColumns ? layer + (layers * (head + (heads * (row + (rows * col)))))
                                                 : (index * numbers.size()) + at;
            const double value = array.type.read(array.data.data() + (place * array.type.size), array.bigEndian);
            if (std::isnan(value) || value == std::numeric_limits<double>::infinity())
                throw Error((layers * heads > 1 ? tr("layer %1, head %2: ").arg(num(layer), num(head)) : QString())
                            + tr("row %1, column %2 is NaN or +inf").arg(num(row), num(col)));
            if (!isExclusion(value))
                checkMagnitude(value);
            numbers(row, col) = std::max(value, minusInfinity);
        }
        stack.tables.push_back({.numbers = std::move(numbers), .trueOrFalse = array.type.inNpy == QByteArray("b1")});
    }
    return stack;
}

/// A value of the header, which is a Python dictionary.
QString field(const QString& header, const QString& key, const QString& pattern)
{
    const QRegularExpressionMatch match = QRegularExpression("['\"]" + key + R"(['"]\s*:\s*)" + pattern).match(header);
    if (!match.hasMatch())
        throw Error(tr("its header has no plain %1, so it is not an array of numbers").arg(inQuotes(key)));
    return match.captured(1);
}

QList<qint64> shapeIn(const QString& header)
{
    QList<qint64> sides;
    for (const QString& side : field(header, "shape", R"(\(([\d, ]*)\))").remove(u' ').split(u',', Qt::SkipEmptyParts))
        sides << (side.size() > 18 ? LLONG_MAX : side.toLongLong());
    return sides;
}

} // namespace

TableStack parseNpy(QByteArrayView bytes)
{
    // The magic, two bytes of version, the header's length (2 bytes in version 1, then 4), the header, the numbers.
    constexpr qsizetype lengthAt = 8;
    constexpr qsizetype longestHeader = 65'535;
    if (kindOfFile(bytes) != FileKind::Npy || bytes.size() < lengthAt + 4)
        throw Error(tr("this is not a .npy file, or it is cut short"));
    const int version = static_cast<uchar>(bytes[lengthAt - 2]);
    if (version < 1 || version > 3)
        throw Error(tr("version %1 of .npy is not supported").arg(version));
    const qsizetype length = version == 1 ? qFromLittleEndian<quint16>(bytes.data() + lengthAt)
                                          : qFromLittleEndian<quint32>(bytes.data() + lengthAt);
    const QByteArrayView rest = bytes.sliced(lengthAt + (version == 1 ? 2 : 4));
    if (length > std::min(rest.size(), longestHeader))
        throw Error(tr("its header is damaged or cut short"));

    const QString header = QString::fromLatin1(rest.first(length));
    const QString type = field(header, "descr", R"(['"]([<>|=]\w+))");
    return tablesOf({typeNamed(type.sliced(1), &NumberType::inNpy), shapeIn(header), rest.sliced(length),
                     type.front() == u'>', field(header, "fortran_order", "(True|False)") == "True"});
}

TableStack parseSafetensors(const QByteArray& bytes)
{
    const Tensors tensors = within(tr("this safetensors file"), [&] { return Tensors::ofBytes(bytes); });
    const QStringList names = tensors.names();
    if (names.size() != 1)
        throw Error(tr("this is a safetensors file of %n tensors, as a model’s weights are, and only a lone one can be "
                       "read as numbers. Open a model by its folder, or stack attention into one tensor",
                       nullptr, names.size()));
    const Tensor& tensor = *tensors.find(names.first());
    const QByteArray data = tensor.bytes(0, tensor.size);
    return within(tr("the tensor %1 of this safetensors file").arg(inQuotes(tensor.name)),
                  [&] { return tablesOf({typeNamed(tensor.type, &NumberType::inSafetensors), tensor.shape, data}); });
}

} // namespace lab
