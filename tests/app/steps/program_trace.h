#pragma once

#include "app/steps/scene/plan.h"
#include "tests/support/traces.h"

namespace strideview::test {

/// Writes the kind of trace that a program leaves, one step at a time.
class ProgramTrace {
public:
    static constexpr TypeId floatType{0};
    static constexpr TypeId floatPointer{1};
    static constexpr TypeId intType{2};
    static constexpr TypeId tablePointer{3};
    static constexpr Shape single{1, 1, 1, 0};

    ProgramTrace() {
        type({TypeKind::Scalar, "float", 4, ElementType::Float32});
        type({TypeKind::Pointer, "float*", 8, {}, floatType});
        type({TypeKind::Scalar, "int", 4, ElementType::Int32});
        type({TypeKind::Pointer, "float**", 8, {}, floatPointer});
    }

    /// The one being written.
    Step& step() { return m_step; }
    [[nodiscard]] TypeId nextType() const { return static_cast<TypeId>(m_typeBytes.size()); }
    [[nodiscard]] Address nextAddress() const { return m_free; }
    [[nodiscard]] Address address(BlockId block) const { return m_addresses[indexOf(block)]; }

    TypeId type(const Type& type) {
        const TypeId id = nextType();
        m_typeBytes.push_back(type.bytes);
        m_step.types.push_back(type);
        return id;
    }

    /// Without `bytes` in `where`, the block is as large as its shape.
    BlockId block(const std::string& name, TypeId type, const Shape& shape, Allocation where = {}) {
        const auto id = static_cast<BlockId>(m_addresses.size());
        if (where.bytes == 0) {
            where.bytes = shape.totalRows() *
                          std::max(where.pitchBytes, shape.columns * m_typeBytes[indexOf(type)]);
        }
        where.address = m_addresses.emplace_back(m_free);
        m_free += roundUp(where.bytes, 256) + 256;
        m_step.allocations.push_back(where);
        m_step.descriptions.push_back({id, name, type, shape});
        return id;
    }

    template <class Value>
    void fill(BlockId block, const std::vector<Value>& values, std::size_t offset = 0) {
        Write write = m_builder.write({block, offset, values.size() * sizeof(Value)},
                                      std::as_bytes(std::span(values)));
        write.beforeCall = true;
        m_step.writes.push_back(write);
    }

    /// `count` floats from `first` upwards.
    BlockId floats(const std::string& name, std::size_t count, float first = 1,
                   Allocation where = {}) {
        std::vector<float> values(count);
        std::ranges::generate(values, [&first] { return first++; });
        const BlockId id = block(name, floatType, Shape::vector(count), where);
        fill(id, values);
        return id;
    }

    BlockId table(const std::string& name, const std::vector<BlockId>& rows, Allocation where = {},
                  TypeId type = floatPointer) {
        std::vector<Address> addresses;
        std::ranges::transform(rows, std::back_inserter(addresses),
                               [this](BlockId row) { return address(row); });
        const BlockId id = block(name, type, Shape::vector(rows.size()), where);
        fill(id, addresses);
        return id;
    }

    BlockId variable(const std::string& name, BlockId target, TypeId type = floatPointer) {
        const BlockId id = block(name, type, single, {.storage = Storage::Stack});
        fill(id, std::vector{address(target)});
        return id;
    }

    /// Ends the step. `arrived` is what the destination then holds, packed.
    void copy(const Region& to, const Region& from, std::span<const std::byte> arrived = {}) {
        m_step.transfer = {from, to};
        if (!arrived.empty()) {
            m_step.writes.push_back(m_builder.write(to, arrived));
        }
        end(CallKind::Copy, "cudaMemcpy");
    }

    void end(CallKind kind = CallKind::Other,
             const std::string& function = "cudaDeviceSynchronize") {
        m_step.kind = kind;
        m_step.section = "main";
        m_step.label = m_step.function = function;
        m_step.place = {"test.cu", ++m_line};
        m_builder.writer().addStep(std::exchange(m_step, {}));
    }

    Finding& finding(const std::string& title, Severity severity = Severity::Error) {
        return m_step.findings.emplace_back(Finding{"kind",
                                                    severity,
                                                    {"test.cu", m_line + 1},
                                                    1,
                                                    "what",
                                                    "why",
                                                    "gpu",
                                                    "fix",
                                                    {},
                                                    {},
                                                    title});
    }

    std::shared_ptr<const Plan> plan() {
        if (m_step != Step()) {
            end();
        }
        m_builder.writer().finish();
        return std::make_shared<const Plan>(m_builder.open());
    }

private:
    TraceBuilder m_builder;
    Step m_step;
    std::vector<std::size_t> m_typeBytes;
    std::vector<Address> m_addresses;
    Address m_free = 0x7f00'0010'0000;
    std::uint32_t m_line = 0;
};

inline constexpr Allocation onDevice{Side::Device};

} // namespace strideview::test
