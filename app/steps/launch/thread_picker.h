#pragma once

#include "app/steps/scene/threads.h"

#include <QWidget>

class QSpinBox;

namespace strideview {

/// A block index and a thread index, with a box for each axis that the launch uses.
class ThreadPicker : public QWidget {
    Q_OBJECT

public:
    explicit ThreadPicker(QWidget* parent = nullptr);

    /// Emits nothing.
    void showThread(const Launch& launch, std::uint64_t thread);
    [[nodiscard]] ThreadIndex index() const;

signals:
    void picked();

private:
    std::array<QSpinBox*, 3> m_block{};
    std::array<QSpinBox*, 3> m_thread{};
};

} // namespace strideview
