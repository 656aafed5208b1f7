#pragma once

#include <QFrame>

namespace strideview {

class BlockWalk;

/// Steps, plays and scrubs inside a block. Its scrubber has a tick for each barrier.
class BlockTransport : public QFrame {
public:
    explicit BlockTransport(BlockWalk& walk, QWidget* parent = nullptr);
};

} // namespace strideview
