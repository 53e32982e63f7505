// Lays a worksheet or its key out on pages, in black and grey.
#pragma once

#include "core/teaching/worksheet.h"

#include <QCoreApplication>
#include <QPageSize>
#include <QSizeF>

class QPainter;

namespace lab {

enum class Handout : std::uint8_t { Sheet, Key };

class WorksheetPages {
    Q_DECLARE_TR_FUNCTIONS(lab::WorksheetPages)

public:
    /// Lengths are in tenths of a point.
    static constexpr int unitsPerInch = 720;

    /// Something that is never split between pages. It paints from its own top left corner.
    struct Block {
        QSizeF size;
        std::function<void(QPainter&)> paint;
        bool keepsNext = false; ///< the next block stays on the same page
    };

    WorksheetPages(const Worksheet& worksheet, Handout handout, QPageSize::PageSizeId paper);

    QSizeF size() const { return m_size; }
    int count() const { return static_cast<int>(m_pages.size()); }
    void paint(QPainter& painter, int page) const;

private:
    QSizeF m_size;
    QString m_footer;
    std::vector<std::vector<Block>> m_pages;
};

} // namespace lab
