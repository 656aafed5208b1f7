#pragma once

#include "core/matrix/convert.h"

#include <memory>
#include <mutex>

namespace strideview {

/// A matrix that a kernel is to be given. It remembers the last form that it was asked for, so that
/// an edit of the kernel converts nothing again. Several threads may use it at once.
class KernelInput {
public:
    /// With `colour`, the slices are the channels of one picture.
    KernelInput(std::string name, std::shared_ptr<const Matrix> matrix, bool colour)
        : m_name(std::move(name)), m_matrix(std::move(matrix)), m_colour(colour) {}

    [[nodiscard]] const std::string& name() const { return m_name; }
    [[nodiscard]] const std::shared_ptr<const Matrix>& matrix() const { return m_matrix; }
    [[nodiscard]] const Shape& shape() const { return m_matrix->shape(); }
    [[nodiscard]] bool isColour() const { return m_colour; }

    /// Converts it and, unless `channels` is 0, interleaves its slices as that many channels. What
    /// the user should know of that is added to `notes`. Throws an Error for a value that does not
    /// fit the type.
    std::shared_ptr<const Matrix> as(ElementType type, std::size_t channels,
                                     std::vector<std::string>& notes) const;

private:
    struct Form {
        ElementType type{};
        std::size_t channels = 0;
        std::shared_ptr<const Matrix> matrix{};
        std::vector<std::string> notes{};
    };

    std::string m_name;
    std::shared_ptr<const Matrix> m_matrix;
    bool m_colour;
    mutable std::mutex m_mutex;
    mutable Form m_last;
};

/// Turns slices of rows × columns into one matrix of rows × (columns × channels). Surplus slices
/// are left out, and a channel for which there is no slice is filled with `missing`.
Matrix interleaved(const Matrix& planes, std::size_t channels, long double missing = 0);
/// The way back: the first `kept` of the `channels` become slices.
Matrix separated(const Matrix& pixels, std::size_t channels, std::size_t kept);

} // namespace strideview
