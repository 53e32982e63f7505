// Reads an exported SVG as another program would.
#pragma once

#include "core/base/error.h"

#include <QXmlStreamReader>

namespace lab::test {

/// The contents of its text elements. Throws an Error if it isn't well-formed XML.
inline QStringList textsInSvg(const QByteArray& svg)
{
    QStringList texts;
    QXmlStreamReader reader(svg);
    while (!reader.atEnd()) {
        if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"text")
            texts << reader.readElementText();
    }
    if (reader.hasError())
        throw Error(reader.errorString());
    return texts;
}

} // namespace lab::test
