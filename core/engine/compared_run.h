// The numbers that a scene's patches take from the compared text. A plan is made without any evaluation, so the first
// trace that needs them puts them here, and later plans of the same two texts share them.
#pragma once

#include "core/base/matrix.h"
#include "core/scene/names.h"

#include <map>
#include <mutex>

namespace lab {

struct Plan;

class ComparedRun {
public:
    explicit ComparedRun(std::shared_ptr<const Plan> unedited) : plan(std::move(unedited)) {}

    /// By its canonical name. Null until it has been kept.
    MatrixPtr find(const MatrixId& id) const
    {
        const std::scoped_lock lock(m_mutex);
        const auto found = m_numbers.find(id);
        return found == m_numbers.end() ? nullptr : found->second;
    }

    void keep(const MatrixId& id, MatrixPtr numbers)
    {
        const std::scoped_lock lock(m_mutex);
        m_numbers.emplace(id, std::move(numbers));
    }

    const std::shared_ptr<const Plan> plan;

private:
    mutable std::mutex m_mutex;
    std::map<MatrixId, MatrixPtr> m_numbers;
};

} // namespace lab
