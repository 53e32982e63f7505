#include "core/files/npy_file.h"

#include "core/base/decimal.h"
#include "core/base/limits.h"
#include "core/files/table_cells.h"

#include <QHash>
#include <QRegularExpression>
#include <QtEndian>

namespace lab {
namespace {

constexpr QByteArrayView magic("\x93NUMPY");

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
        return std::isfinite(static_cast<float>(value)) ? shortestDecimal(static_cast<float>(value)) : NAN;
}

ReadNumber readerFor(const QString& type)
{
    static const QHash<QString, ReadNumber> readers{
        {"f2", readNumber<Eigen::half>}, {"f4", readNumber<float>},   {"f8", readNumber<double>},
        {"i1", readNumber<qint8>},       {"i2", readNumber<qint16>},  {"i4", readNumber<qint32>},
        {"i8", readNumber<qint64>},      {"u1", readNumber<quint8>},  {"u2", readNumber<quint16>},
        {"u4", readNumber<quint32>},     {"u8", readNumber<quint64>}, {"b1", readNumber<quint8>}};
    if (!readers.contains(type))
        throw Error(tr("its type %1 is not plain numbers; save it again after .astype(float)").arg(inQuotes(type)));
    return readers[type];
}

/// A value of the header, which is a Python dictionary.
QString field(const QString& header, const QString& key, const QString& pattern)
{
    const QRegularExpressionMatch match = QRegularExpression("['\"]" + key + R"(['"]\s*:\s*)" + pattern).match(header);
    if (!match.hasMatch())
        throw Error(tr("its header has no plain %1, so it is not an array of numbers").arg(inQuotes(key)));
    return match.captured(1);
}

std::pair<Index, Index> shapeIn(const QString& header)
{
    const QString shape = field(header, "shape", R"(\(([\d, ]*)\))");
    QList<Index> sides{1, 1};
    for (const QString& side : QString(shape).remove(u' ').split(u',', Qt::SkipEmptyParts)) {
        bool ok = false;
        sides << side.toLongLong(&ok);
        if (!ok || sides.last() > limits::givenNumbers)
            throw tooManyNumbers();
    }
    if (sides.contains(0))
        throw Error(tr("there are no numbers in it"));
    const Index cols = sides.takeLast();
    const Index rows = sides.takeLast();
    if (sides.count(1) != sides.size())
        throw Error(
            tr("its shape (%1) holds several matrices; save one of them, such as array[0]").arg(shape.left(40)));
    if (rows * cols > limits::givenNumbers)
        throw tooManyNumbers();
    return {rows, cols};
}

} // namespace

bool isNpy(QByteArrayView bytes)
{
    return bytes.startsWith(magic);
}

Table parseNpy(QByteArrayView bytes)
{
    // The magic, two bytes of version, the header's length (2 bytes in version 1, then 4), the header, the numbers.
    constexpr qsizetype lengthAt = 8;
    constexpr qsizetype longestHeader = 65'535;
    if (!isNpy(bytes) || bytes.size() < lengthAt + 4)
        throw Error(tr("this is not a .npy file, or it is cut short"));
    const int version = static_cast<uchar>(bytes[magic.size()]);
    if (version < 1 || version > 3)
        throw Error(tr("version %1 of .npy is not supported").arg(version));
    const qsizetype length = version == 1 ? qFromLittleEndian<quint16>(bytes.data() + lengthAt)
                                          : qFromLittleEndian<quint32>(bytes.data() + lengthAt);
    const QByteArrayView rest = bytes.sliced(lengthAt + (version == 1 ? 2 : 4));
    if (length > std::min(rest.size(), longestHeader))
        throw Error(tr("its header is damaged or cut short"));

    const QString header = QString::fromLatin1(rest.first(length));
    const QString type = field(header, "descr", R"(['"]([<>|=]\w+))");
    const ReadNumber read = readerFor(type.sliced(1));
    const bool byColumns = field(header, "fortran_order", "(True|False)") == "True";
    const auto [rows, cols] = shapeIn(header);
    const int size = type.back().digitValue();
    const QByteArrayView data = rest.sliced(length);
    if (data.size() != rows * cols * size)
        throw Error(tr("a %1 array takes %2 bytes, but the file holds %3")
                        .arg(shapeText(rows, cols), num(rows * cols * size), num(data.size())));

    Table numbers(rows, cols);
    for (Index at = 0; at < numbers.size(); ++at) {
        const Index row = byColumns ? at % rows : at / cols;
        const Index col = byColumns ? at / rows : at % cols;
        numbers(row, col) = read(data.data() + (at * size), type.front() == u'>');
        if (!std::isfinite(numbers(row, col)))
            throw Error(tr("row %1, column %2 is NaN or infinite. To exclude a cell, write 0 and use the mask")
                            .arg(num(row), num(col)));
        checkMagnitude(numbers(row, col));
    }
    return numbers;
}

} // namespace lab
