#include "core/own_kernel/kernel_input.h"

#include "core/base/error.h"
#include "core/matrix/element.h"

#include <cstring>
#include <fmt/core.h>

namespace strideview {
namespace {

/// The steps are in elements.
void copyStrided(std::byte* to, std::size_t toStep, const std::byte* from, std::size_t fromStep,
                 std::size_t count, std::size_t bytes) {
    for (std::size_t index = 0; index < count; ++index) {
        if (bytes == 1) {
            to[index * toStep] = from[index * fromStep];
        } else {
            std::memcpy(to + index * toStep * bytes, from + index * fromStep * bytes, bytes);
        }
    }
}

long double opaqueAlphaOf(ElementType type) {
    return type == ElementType::UInt16 ? 65535 : kindOf(type) == 'f' ? 1 : 255;
}

} // namespace

std::shared_ptr<const Matrix> KernelInput::as(ElementType type, std::size_t channels,
                                              std::vector<std::string>& notes) const {
    const std::scoped_lock lock(m_mutex);
    if (!m_last.matrix || m_last.type != type || m_last.channels != channels) {
        Form form{type, channels, m_matrix};
        if (type != m_matrix->type()) {
            Conversion conversion = aboutFile(m_name, [&] { return convert(*m_matrix, type); });
            form.matrix = std::make_shared<const Matrix>(std::move(conversion.matrix));
            form.notes.push_back(fmt::format("{} is converted from {} to {}{}{}", m_name,
                                             nameOf(m_matrix->type()), nameOf(type),
                                             conversion.loss.empty() ? "" : "; ", conversion.loss));
        }
        if (channels > 0) {
            form.matrix = std::make_shared<const Matrix>(
                interleaved(*form.matrix, channels, opaqueAlphaOf(m_matrix->type())));
        }
        if (channels > 0 && channels != shape().slices) {
            form.notes.push_back(fmt::format("{} has {} channels and the kernel takes {}, so {}",
                                             m_name, shape().slices, channels,
                                             channels > shape().slices ? "an opaque alpha is added"
                                                                       : "the rest is left out"));
        }
        m_last = std::move(form);
    }
    notes.insert(notes.end(), m_last.notes.begin(), m_last.notes.end());
    return m_last.matrix;
}

Matrix interleaved(const Matrix& planes, std::size_t channels, long double missing) {
    const Shape& shape = planes.shape();
    const std::size_t bytes = elementBytes(planes.type());
    const std::size_t count = shape.rows * shape.columns;
    const Element filler =
        Element::from({missing}, planes.type()).value_or(*Element::from({}, planes.type()));
    Matrix pixels(Shape::matrix(shape.rows, shape.columns * channels), planes.type());
    for (std::size_t channel = 0; channel < channels; ++channel) {
        const bool there = channel < shape.slices;
        copyStrided(&pixels.bytes()[channel * bytes], channels,
                    there ? &planes.bytes()[channel * count * bytes] : filler.bytes().data(),
                    there ? 1 : 0, count, bytes);
    }
    return pixels;
}

Matrix separated(const Matrix& pixels, std::size_t channels, std::size_t kept) {
    const std::size_t bytes = elementBytes(pixels.type());
    const std::size_t count = pixels.elementCount() / channels;
    Matrix planes(Shape::stack(kept, pixels.shape().rows, pixels.shape().columns / channels),
                  pixels.type());
    for (std::size_t channel = 0; channel < kept; ++channel) {
        copyStrided(&planes.bytes()[channel * count * bytes], 1, &pixels.bytes()[channel * bytes],
                    channels, count, bytes);
    }
    return planes;
}

} // namespace strideview
