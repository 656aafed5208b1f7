#pragma once

#include "core/formats/read_options.h"
#include "kernels/backend.h"

#include <QString>
#include <memory>
#include <optional>

namespace strideview {

struct Lesson;

/// How the Live view shows its pictures.
enum class SurfaceChoice : std::uint8_t {
    /// Through OpenGL if there is a GPU. Without one, OpenGL would only slow the window down.
    Auto,
    OpenGl,
    /// As images in host memory.
    Raster,
};

/// What the window opens with. The command line fills this in without knowing the window itself.
struct WindowOptions {
    /// The window shows a sample if this is empty.
    QString file{};
    std::optional<ElementType> type{};
    DeviceChoice device = DeviceChoice::Auto;
    SurfaceChoice surface = SurfaceChoice::Auto;
    ReadOptions reading{};
    /// The name or the folder of a lesson to open.
    QString lesson{};
    /// A lesson that the caller has read already. It takes the place of `lesson`.
    std::shared_ptr<const Lesson> readLesson{};
    /// A file whose kernel is to run on the matrix, and which kernel, if the user has said.
    QString kernelFile{};
    std::string kernelName{};
    /// A program's other files and nvcc's options, as a command line in the folder of `file`.
    QString buildOptions{};
};

} // namespace strideview
