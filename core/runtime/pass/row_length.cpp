// Finds the matrix in a flat allocation: the W in an index such as row * W + column. Most of the
// work is to tell rows from tiles, and from the shares of a vector that blocks and threads take.

#include "core/runtime/pass/index_terms.h"
#include "core/runtime/pass/instrumenter.h"
#include "core/runtime/strides.h"

namespace strideview::runtime {

using namespace llvm;

namespace {

using TermSource = IndexTerm::Source;

/// The product of the term's factors if all are constants, and otherwise 0.
std::uint64_t constantStride(const IndexTerm& term) {
    std::uint64_t stride = 1;
    for (const Value* factor : term.factors) {
        const auto* known = dyn_cast<ConstantInt>(factor);
        stride *= known != nullptr ? known->getValue().abs().getLimitedValue() : 0;
    }
    return stride;
}

/// The factors that `outer` has beyond those of `inner`, or nothing if it lacks one of them.
std::optional<IndexTerm> quotientOf(IndexTerm outer, const IndexTerm& inner) {
    for (Value* factor : inner.factors) {
        auto* same = find_if(outer.factors,
                             [factor](Value* other) { return sameExpression(factor, other); });
        if (same == outer.factors.end()) {
            return std::nullopt;
        }
        outer.factors.erase(same);
    }
    return outer;
}

class StrideFinder {
public:
    StrideFinder(IRBuilderBase& builder, const IndexTerms& index)
        : m_builder(builder), m_index(index) {}

    Value* run() {
        SmallVector<IndexTerm> strided;
        copy_if(m_index.terms, std::back_inserter(strided),
                [this](const IndexTerm& term) { return mayCountRows(term); });
        for (const IndexTerm& term : strided) {
            const auto same = [&term](const IndexTerm& known) {
                return known.factors.size() == term.factors.size() && quotientOf(known, term);
            };
            if (none_of(m_levels, same) && none_of(strided, [&](const IndexTerm& other) {
                    return isTileWithin(term, other);
                })) {
                m_levels.push_back(term);
            }
        }
        std::ranges::sort(m_levels, [](const IndexTerm& first, const IndexTerm& second) {
            return std::pair(first.factors.size(), constantStride(first) - 1) <
                   std::pair(second.factors.size(), constantStride(second) - 1);
        });
        if (m_levels.size() > 1) {
            return twoStrides(m_levels[0], m_levels[1]);
        }
        return !m_levels.empty() && isRow(m_levels[0]) ? word(strideOf(m_levels[0])) : nullptr;
    }

private:
    [[nodiscard]] bool has(TermSource source, unsigned axis) const {
        return any_of(m_index.terms, [=](const IndexTerm& term) {
            return term.source == source && term.axis == axis;
        });
    }

    /// Whether the index has a term that counts single elements, from this source if one is given.
    [[nodiscard]] bool hasColumn(std::optional<TermSource> source = {}) const {
        return any_of(m_index.terms, [source](const IndexTerm& term) {
            return term.factors.empty() && !term.ofShares &&
                   term.source == source.value_or(term.source);
        });
    }

    [[nodiscard]] bool inVolume() const {
        return has(TermSource::Thread, 2) || has(TermSource::Block, 2);
    }

    [[nodiscard]] bool followsThreads() const {
        return any_of(m_index.terms,
                      [](const IndexTerm& term) { return term.source != TermSource::Other; });
    }

    /// What blockIdx is multiplied by is mostly a block's share of a row, a column or a vector.
    [[nodiscard]] bool mayCountRows(const IndexTerm& term) const {
        if (term.factors.empty() || term.ofShares) {
            return false;
        }
        return term.source != TermSource::Block ||
               (term.axis != 0 && !has(TermSource::Thread, term.axis)) ||
               (term.factors.size() == 1 &&
                countedBy(sourceNameOf(term.factors[0])) == Counted::Columns);
    }

    /// Whether the term is like the phase * TILE in row * K + phase * TILE + threadIdx.x.
    [[nodiscard]] bool isTileWithin(const IndexTerm& term, const IndexTerm& row) const {
        const std::uint64_t stride = constantStride(term);
        const std::uint64_t rowStride = constantStride(row);
        const bool channels = !hasColumn(TermSource::Thread) &&
                              (stride == 3 || (stride <= 4 && m_index.elementBytes == 1));
        if (stride == 0 || channels || quotientOf(row, term) || inVolume()) {
            return false;
        }
        // A thread's y in the whole grid counts rows, even if a tile is longer than they are.
        const auto isGridRow = [this](const IndexTerm& one) {
            return one.source == TermSource::Thread && one.axis == 1 && has(TermSource::Block, 1);
        };
        return rowStride == 0 ||
               (followsThreads() && !isGridRow(term) && (isGridRow(row) || rowStride > stride));
    }

    /// Whether an index's only stride is the length of a row.
    [[nodiscard]] bool isRow(const IndexTerm& term) const {
        const std::uint64_t stride = constantStride(term);
        if (stride == 3 || (stride == 4 && m_index.elementBytes == 1)) {
            return true; // a list of points or pixels
        }
        if (!hasColumn() || stride == 0) {
            return hasColumn();
        }
        // In thread * 8 + k each thread has a share, and in k * 256 + threadIdx.x each round.
        if (term.source == TermSource::Thread) {
            return term.axis != 0 || hasColumn(TermSource::Thread) || hasColumn(TermSource::Block);
        }
        return term.source == TermSource::Block || !hasColumn(TermSource::Thread) ||
               any_of(m_index.terms, [stride](const IndexTerm& other) {
                   return other.source == TermSource::Block && constantStride(other) < stride;
               });
    }

    Value* twoStrides(const IndexTerm& inner, const IndexTerm& outer) {
        Value* first = strideOf(inner);
        Value* second = strideOf(outer);
        const OuterStride likely = inVolume() ? OuterStride::Slice : OuterStride::SliceOrImageRow;
        if (const std::optional<IndexTerm> rows = quotientOf(outer, inner)) {
            // In (phase * TILE + threadIdx.y) * N + column, the outer stride is a tile's.
            const bool tiled = !inVolume() && hasColumn(TermSource::Thread) &&
                               (constantStride(*rows) != 0 ||
                                (inner.source == TermSource::Thread && !has(TermSource::Block, 1)));
            return word(first, second, tiled ? OuterStride::Doubtful : likely);
        }
        Value* longer = m_builder.CreateBinaryIntrinsic(Intrinsic::umax, first, second);
        if (!inVolume() && hasColumn(TermSource::Thread) && !has(TermSource::Block, 0)) {
            return word(longer);
        }
        return word(m_builder.CreateBinaryIntrinsic(Intrinsic::umin, first, second), longer,
                    likely);
    }

    Value* strideOf(const IndexTerm& term) {
        Value* stride = nullptr;
        for (Value* factor : term.factors) {
            Value* wide = m_builder.CreateZExtOrTrunc(factor, m_builder.getInt64Ty());
            stride = stride == nullptr ? wide : m_builder.CreateMul(stride, wide);
        }
        return stride;
    }

    Value* word(Value* inner, Value* outer = nullptr, OuterStride meaning = {}) {
        const auto lowBits = [this](Value* value, unsigned bits) {
            return m_builder.CreateAnd(value, (std::uint64_t{1} << bits) - 1);
        };
        Value* strides = lowBits(inner, Strides::innerBits);
        if (outer != nullptr) {
            strides =
                m_builder.CreateOr(strides, m_builder.CreateShl(lowBits(outer, Strides::outerBits),
                                                                Strides::innerBits));
        }
        return m_builder.CreateOr(strides, m_index.elementBytes << Strides::elementShift |
                                               static_cast<std::uint64_t>(meaning)
                                                   << Strides::meaningShift);
    }

    IRBuilderBase& m_builder;
    const IndexTerms& m_index;
    /// A term for each stride that is not a tile's, with the shortest first.
    SmallVector<IndexTerm> m_levels;
};

} // namespace

Value* stridesOf(IRBuilderBase& builder, const IndexTerms& index) {
    return index.elementBytes - 1 < Strides::mostElementBytes ? StrideFinder(builder, index).run()
                                                              : nullptr;
}

Value* rowLengthOf(IRBuilder<>& builder, Value* address) {
    // A local array has the shape that it is declared with.
    return isa<AllocaInst>(baseOf(address)) ? nullptr
                                            : stridesOf(builder, termsOf(address, nullptr));
}

} // namespace strideview::runtime
