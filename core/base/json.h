// Reading JSON with errors that say where, and writing it so that people can read it.
#pragma once

#include "core/base/error.h"
#include "core/base/matrix.h"

#include <QJsonArray>
#include <QJsonObject>

#include <span>

namespace lab {

/// A value that knows its path, such as "edits[2].row". Each conversion throws an Error if the value is of another
/// kind.
class JsonValue {
    Q_DECLARE_TR_FUNCTIONS(lab::JsonValue)

public:
    explicit JsonValue(QJsonValue value, QString path = {}) : m_value(std::move(value)), m_path(std::move(path)) {}

    /// A missing key gives a value that doesn't exist.
    JsonValue operator[](const QString& key) const;
    bool exists() const { return !m_value.isUndefined() && !m_value.isNull(); }
    const QJsonValue& raw() const { return m_value; }

    QStringList keys() const { return toObject().keys(); }
    void allowOnly(const QStringList& known) const;
    std::vector<JsonValue> items() const;

    bool toBool() const;
    int toInt(int least = INT_MIN, int most = INT_MAX) const;
    double toDouble() const;
    QString toString() const;
    QStringList toStrings() const;
    /// A list of rows of equal length, or one row, within the limit on the size of numbers. One that `excludes` cells
    /// may hold any negative number, true and false.
    Table toTable(bool excludes = false) const;
    /// The index of this string among the choices.
    int toChoice(std::span<const char* const> choices) const;

    bool toBool(bool absent) const { return exists() ? toBool() : absent; }
    QString toString(const QString& absent) const { return exists() ? toString() : absent; }
    int toIntOr(int absent, int least = INT_MIN, int most = INT_MAX) const
    {
        return exists() ? toInt(least, most) : absent;
    }

    Error error(const QString& cause) const { return Error(m_path.isEmpty() ? cause : m_path + ": " + cause); }
    const QString& path() const { return m_path; }

private:
    QJsonObject toObject() const;
    QJsonArray toArray() const;
    Error expected(const QString& kind) const;

    QJsonValue m_value;
    QString m_path;
};

JsonValue parseJson(const QByteArray& bytes);
/// Refuses a file of more than 128 MB. The errors don't name the file.
JsonValue readJsonFile(const QString& path);

/// Atomic, and refuses what `readJsonFile` would refuse.
void writeJsonFile(const QString& path, const QByteArray& text);
/// Throws an Error unless the file's "format" is the one that this release reads. `kind` is "scene" or "lesson".
void checkFormat(const JsonValue& root, const QString& kind, int format);

/// On one line.
QByteArray jsonText(const QJsonValue& value);
QByteArray jsonRow(const Eigen::RowVectorXd& numbers);
/// One row a line.
QByteArray jsonText(const Table& numbers);

/// An object or a list with one member a line, from members that are JSON text already.
using JsonMembers = std::vector<std::pair<QString, QByteArray>>;
QByteArray jsonBlock(const JsonMembers& members);
QByteArray jsonList(const QByteArrayList& items);

} // namespace lab
