#pragma once

#include "app/arrays/page_cache.h"
#include "app/arrays/page_state.h"

namespace strideview {

/// What the page shows of one step, whatever its size.
struct StepContents {
    /// Null unless the step is a program's launch.
    std::shared_ptr<const Launch> launch{};
    /// "product"
    QString kernel;
    /// The step in words.
    QString caption;
    /// The arrays that are live, with those that the step acts on first.
    std::vector<WholeArray> arrays{};
    /// How many of the first of them a launch touches, or may touch.
    std::size_t touched = 0;
    /// The arrays that the step writes.
    std::vector<BlockId> written{};

    /// The first few arrays, by which the shape of an image is guessed.
    [[nodiscard]] std::span<const WholeArray> foremost() const;
};

std::shared_ptr<const StepContents> contentsOf(const PageState& state, PageCache& cache);

/// No page has more arrays than this.
inline constexpr std::size_t mostArraysShown = 12;

/// The arrays on the page, in their order there.
std::vector<WholeArray> shownArrays(const PageState& state, const StepContents& contents);

Rendering renderingOf(const PageState& state, const WholeArray& array,
                      const StepContents& contents);

/// All colourings but that by value need a launch, and most need its coverage.
bool canColour(const StepContents& contents, ColourBy colourBy);
/// The colouring in force.
ColourBy colouringOf(const PageState& state, const StepContents& contents);
Moment momentOf(const PageState& state, const StepContents& contents);

/// Whole sentences on what the launch has left undone. It is null while they are being worked out.
std::shared_ptr<const QStringList> launchRemarksOf(const PageState& state,
                                                   const StepContents& contents, PageCache& cache);

} // namespace strideview
