#include "core/files/link.h"

#include "core/base/limits.h"
#include "core/scene/model_folder.h"

#include <QRegularExpression>
#include <QScopeGuard>
#include <QUrl>

#define ZLIB_CONST
#include <zlib.h>

namespace lab {
namespace {

QRegularExpressionMatch fragmentOf(const QString& text)
{
    static const QRegularExpression fragment(R"(#(?<kind>scene|lesson)=(?<data>[-\w\s]*))");
    return fragment.match(text);
}

Error tooLargeForALink()
{
    return Error(tr("it holds more than %1 MB, which is the limit for a link; send the file instead")
                     .arg(limits::linkBytes >> 20));
}

/// Stops at the limit, however much more there is.
QByteArray inflated(const QByteArray& packed)
{
    z_stream stream{};
    if (inflateInit(&stream) != Z_OK)
        throw std::bad_alloc();
    const auto end = qScopeGuard([&] { inflateEnd(&stream); });
    QByteArray bytes(limits::linkBytes + 1, Qt::Uninitialized);
    stream.next_in = reinterpret_cast<const Bytef*>(packed.constData());
    stream.avail_in = static_cast<uInt>(packed.size());
    stream.next_out = reinterpret_cast<Bytef*>(bytes.data());
    stream.avail_out = static_cast<uInt>(bytes.size());
    const int status = inflate(&stream, Z_FINISH);
    if (stream.avail_out == 0)
        throw tooLargeForALink();
    if (status == Z_BUF_ERROR)
        throw Error(
            tr("it has been cut short, as mail programs do to long lines; copy all of it, or ask for the file"));
    if (status != Z_STREAM_END)
        throw Error(tr("it has been changed or cut short on the way; copy all of it, or ask for the file"));
    return bytes.first(static_cast<qsizetype>(stream.total_out));
}

} // namespace

std::optional<LinkKind> linkKindOf(const QString& text)
{
    const QRegularExpressionMatch match = fragmentOf(text);
    if (!match.hasMatch() || QFileInfo::exists(text))
        return std::nullopt;
    return match.captured("kind") == "scene" ? LinkKind::Scene : LinkKind::Lesson;
}

QString sourceName(const QString& pathOrLink)
{
    return linkKindOf(pathOrLink) ? tr("the link") : pathOrLink;
}

QString siteAddress(const QString& typed)
{
    const QUrl url(typed.trimmed());
    if (!url.isEmpty()
        && (!url.isValid() || url.host().isEmpty() || !QStringList{"https", "http"}.contains(url.scheme())))
        throw Error(tr("%1 is not the address of a site, which begins with https:// or http://").arg(inQuotes(typed)));
    return url.adjusted(QUrl::RemoveFragment).toString(QUrl::FullyEncoded);
}

QString makeLink(const QString& base, LinkKind kind, const JsonValue& json)
{
    constexpr qsizetype qtPrefix = 4; // the length, which Qt puts before zlib's own stream
    const QByteArray text = jsonText(json.raw());
    if (text.size() > limits::linkBytes)
        throw tooLargeForALink();
    return siteAddress(base) + (kind == LinkKind::Scene ? "#scene=" : "#lesson=")
        + qCompress(text, Z_BEST_COMPRESSION)
              .sliced(qtPrefix)
              .toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
}

/// The decoder passes over the line breaks that mail puts into a link, and zlib over any words that follow it.
JsonValue jsonInLink(const QString& link)
{
    return parseJson(
        inflated(QByteArray::fromBase64(fragmentOf(link).captured("data").toLatin1(), QByteArray::Base64UrlEncoding)));
}

void checkFitsInLink(const Scene& scene)
{
    if (isFolder(scene.model))
        throw Error(tr("its model is the folder %1, and a link can hold only a model that has a name")
                        .arg(inQuotes(scene.model)));
    if (scene.pinned)
        checkFitsInLink(*scene.pinned);
}

} // namespace lab
