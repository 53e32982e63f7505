// A table of texts under named columns, as spreadsheets save and copy it (RFC 4180) and as people type it.
#pragma once

#include <QStringList>

#include <vector>

namespace lab {

struct Field {
    QString text; ///< with any spaces around it
    bool quoted = false;
};

struct TextRecord {
    int line = 0; ///< counted from 1
    std::vector<Field> fields;
};

/// The rows under the first line that names all the `columns`, with their fields in that order. Tabs, commas,
/// semicolons or bars may part them. Blank rows and other columns are passed over. Throws an Error that names the line
/// and the cause.
std::vector<TextRecord> parseRecords(const QString& table, const QStringList& columns);

} // namespace lab
