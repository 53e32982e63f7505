// The one error type: its message is a single line that a teacher can act on.
#pragma once

#include "core/base/text.h"

#include <stdexcept>

namespace lab {

class Error : public std::runtime_error {
public:
    explicit Error(const QString& message) : std::runtime_error(message.toStdString()) {}
    QString message() const { return QString::fromUtf8(what()); }
};

/// Runs `work`, and puts "`place`: " before the message of any Error that it throws.
template <class Work>
auto within(const QString& place, const Work& work)
{
    try {
        return work();
    } catch (const Error& error) {
        throw Error(place + ": " + error.message());
    }
}

} // namespace lab
