// How much room something asks for along one direction, and how room is shared out.
#pragma once

#include <QList>
#include <QRect>

namespace lab {

/// Some pixels, plus some units that all grow alike, such as the rows of matrices.
struct Demand {
    double pixels = 0;
    double units = 0;

    Demand operator+(const Demand& other) const { return {pixels + other.pixels, units + other.units}; }
    double at(double unit) const { return pixels + (units * unit); }
    /// The size of a unit if this demand gets that much room.
    double unitIn(double room) const { return units > 0 ? std::max((room - pixels) / units, 1.0) : 0; }

    static Demand larger(const Demand& a, const Demand& b)
    {
        return {std::max(a.pixels, b.pixels), std::max(a.units, b.units)};
    }
};

/// Cuts a rectangle into parts with gaps between them. A demand for nothing gets an empty part and no gap.
inline QList<QRect> split(const QRect& whole, Qt::Orientation orientation, const QList<Demand>& demands, int gap)
{
    const bool across = orientation == Qt::Horizontal;
    const auto isWanted = [](const Demand& demand) { return demand.pixels > 0 || demand.units > 0; };
    Demand total{-1.0 * gap};
    for (const Demand& demand : demands)
        total = total + demand + Demand{isWanted(demand) ? gap : 0.0};
    const double unit = total.unitIn(across ? whole.width() : whole.height());

    QList<QRect> parts;
    double start = across ? whole.left() : whole.top();
    for (const Demand& demand : demands) {
        const int first = qRound(start);
        const int length = qRound(start + demand.at(unit)) - first;
        parts << (across ? QRect(first, whole.top(), length, whole.height())
                         : QRect(whole.left(), first, whole.width(), length));
        start += demand.at(unit) + (isWanted(demand) ? gap : 0);
    }
    return parts;
}

} // namespace lab
