// Random kernels, made from a fixed seed. Each statement is written out as CUDA, and is also
// carried out here on pairs of a value and its set of sources, which shares no code with the
// replay.

#include "tests/support/inspections.h"

#include <fmt/core.h>
#include <random>

namespace strideview::test {
namespace {

constexpr unsigned oracleThreads = 64;
constexpr unsigned oracleBlocks = 3;
constexpr unsigned oracleInputs = 211;
constexpr unsigned oracleOutputs = oracleThreads * oracleBlocks;

struct Tracked {
    unsigned value = 0;
    std::set<std::size_t> sources{};

    Tracked operator+(const Tracked& other) const {
        Tracked sum{value + other.value, sources};
        sum.sources.insert(other.sources.begin(), other.sources.end());
        return sum;
    }
};

Tracked inputAt(unsigned index) {
    return {index % oracleInputs * 2'654'435'761U >> 20, {index % oracleInputs}};
}

struct OracleThread {
    unsigned t = 0;
    unsigned i = 0;
    std::array<Tracked, 4> v{};
    std::array<Tracked, 4> own{};
};
using OracleBlock = std::vector<OracleThread>;

struct Statement {
    std::string code;
    /// Gives a thread its state after the statement, from the whole block's before it.
    std::function<void(OracleThread&, const OracleBlock&)> run;
};

class StatementMaker {
public:
    explicit StatementMaker(unsigned seed) : m_random(seed) {}

    unsigned below(unsigned limit) { return static_cast<unsigned>(m_random() % limit); }

    Statement next() {
        const unsigned a = below(4);
        const unsigned b = below(4);
        const unsigned c = below(4);
        const unsigned k = 1 + below(31);
        const auto code = [&](const char* form) {
            return fmt::format(fmt::runtime(form), fmt::arg("a", a), fmt::arg("b", b),
                               fmt::arg("c", c), fmt::arg("k", k), fmt::arg("n", oracleInputs));
        };
        using T = OracleThread;
        using B = OracleBlock;
        const std::vector<Statement> choices{
            {code("v{a} += in[(i * {k} + {b}) % {n}];"),
             [=](T& x, const B&) { x.v[a] = x.v[a] + inputAt(x.i * k + b); }},
            {code("v{a} = v{b} + v{c};"), [=](T& x, const B&) { x.v[a] = x.v[b] + x.v[c]; }},
            {code("v{a} = in[v{b} % {n}];"),
             [=](T& x, const B&) { x.v[a] = inputAt(x.v[b].value); }},
            {code("if (v{b} % 3 == 0) v{a} = v{c} + {k};"),
             [=](T& x, const B&) {
                 x.v[a] = x.v[b].value % 3 == 0 ? x.v[c] + Tracked{k} : x.v[a];
             }},
            {code("v{a} = v{a} % 2 ? v{b} : v{c};"),
             [=](T& x, const B&) { x.v[a] = x.v[x.v[a].value % 2 != 0 ? b : c]; }},
            {code("for (unsigned r = 0, end = v{b} % 4; r < end; ++r) v{a} += in[(t + r * {k}) % "
                  "{n}];"),
             [=](T& x, const B&) {
                 for (unsigned r = 0, end = x.v[b].value % 4; r < end; ++r) {
                     x.v[a] = x.v[a] + inputAt(x.t + r * k);
                 }
             }},
            {code("s[t] = v{b}; __syncthreads(); v{a} += s[(t * {k} + v{c}) % 64]; "
                  "__syncthreads();"),
             [=](T& x, const B& all) {
                 x.v[a] = x.v[a] + all[(x.t * k + x.v[c].value) % 64].v[b];
             }},
            {code("v{a} = __shfl_xor_sync(~0u, v{b}, {k});"),
             [=](T& x, const B& all) { x.v[a] = all[x.t ^ k].v[b]; }},
            {code("v{a} += __shfl_sync(~0u, v{b} + 1, v{c} % 32);"),
             [=](T& x, const B& all) {
                 x.v[a] = x.v[a] + all[x.t / 32 * 32 + x.v[c].value % 32].v[b] + Tracked{1};
             }},
            {code("own[v{a} % 4] = v{b};"),
             [=](T& x, const B&) { x.own[x.v[a].value % 4] = x.v[b]; }},
            {code("v{a} += own[v{b} % 4];"),
             [=](T& x, const B&) { x.v[a] = x.v[a] + x.own[x.v[b].value % 4]; }},
            {code("v{a} = turned({{v{a}, v{b}, v{c}}}).x;"),
             [=](T& x, const B&) { x.v[a] = x.v[b]; }},
            {code("{{ unsigned sum = v{a}; addTo(sum, v{b}); v{a} = sum; }}"),
             [=](T& x, const B&) { x.v[a] = x.v[a] + x.v[b]; }}};
        return choices[below(static_cast<unsigned>(choices.size()))];
    }

private:
    std::mt19937 m_random;
};

struct RandomKernel {
    std::string code;
    std::vector<Tracked> outputs;
    bool atomic;
};

RandomKernel randomKernel(StatementMaker& maker, unsigned number) {
    std::vector<Statement> statements(4 + maker.below(12));
    std::ranges::generate(statements, [&] { return maker.next(); });
    RandomKernel kernel{
        fmt::format("__global__ void kernel{}(const unsigned* in, unsigned* out) {{\n"
                    "__shared__ unsigned s[64];\n"
                    "const unsigned t = threadIdx.x, i = blockIdx.x * 64 + t;\n"
                    "unsigned v0 = in[i % {}], v1 = t, v2 = 7, v3 = in[t], own[4] = {{}};\n",
                    number, oracleInputs),
        std::vector<Tracked>(oracleOutputs), number % 3 == 0};
    for (const Statement& statement : statements) {
        kernel.code += statement.code + "\n";
    }
    kernel.code +=
        kernel.atomic ? "atomicAdd(&out[v3 % 192], v0 + v1);\n}\n" : "out[i] = v0 + v1;\n}\n";
    for (unsigned block = 0; block < oracleBlocks; ++block) {
        OracleBlock threads;
        for (unsigned t = 0; t < oracleThreads; ++t) {
            const unsigned i = block * oracleThreads + t;
            threads.push_back({t, i, {inputAt(i), Tracked{t}, Tracked{7}, inputAt(t)}});
        }
        for (const Statement& statement : statements) {
            const OracleBlock before = threads;
            std::ranges::for_each(threads,
                                  [&](OracleThread& thread) { statement.run(thread, before); });
        }
        for (const OracleThread& thread : threads) {
            Tracked& output =
                kernel.outputs[kernel.atomic ? thread.v[3].value % oracleOutputs : thread.i];
            output = output + thread.v[0] + thread.v[1];
        }
    }
    return kernel;
}

std::string programOf(const std::vector<RandomKernel>& kernels) {
    std::string text = "__device__ uint3 turned(uint3 v) { return {v.y, v.z, v.x}; }\n"
                       "__device__ void addTo(unsigned& sum, unsigned more) { sum += more; }\n";
    std::string launches;
    for (std::size_t number = 0; number < kernels.size(); ++number) {
        text += kernels[number].code;
        launches += fmt::format("cudaMemset(out, 0, 768); kernel{}<<<3, 64>>>(in, out);\n", number);
    }
    return text +
           fmt::format("int main() {{ unsigned values[{0}], *in, *out;\n"
                       "for (unsigned i = 0; i < {0}; ++i) values[i] = i * 2654435761u >> 20;\n"
                       "cudaMalloc(&in, sizeof values); cudaMalloc(&out, 768);\n"
                       "cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);\n"
                       "{1}cudaFree(in); cudaFree(out); }}\n",
                       oracleInputs, launches);
}

TEST(Why, SourcesAndValuesEqualAnIndependentOraclesInRandomKernels) {
    StatementMaker maker(20'261'229);
    std::vector<RandomKernel> kernels;
    kernels.reserve(45);
    for (unsigned number = 0; number < 45; ++number) {
        kernels.push_back(randomKernel(maker, number));
    }
    const Inspected run(requestFor(programOf(kernels)));
    expectQuiet(run.result);
    std::size_t mostSources = 0;
    for (std::size_t number = 0; number < kernels.size(); ++number) {
        for (const unsigned cell :
             {maker.below(oracleOutputs), maker.below(oracleOutputs), oracleOutputs - 1}) {
            const Tracked& expected = kernels[number].outputs[cell];
            Explained explained = run.why(fmt::format("out[{}]", cell), run.stepOf(number));
            EXPECT_EQ(explained.value, std::to_string(expected.value))
                << kernels[number].code << cell;
            EXPECT_THAT(explained.sources["in"], testing::ElementsAreArray(expected.sources))
                << kernels[number].code << cell;
            const bool addedTo = kernels[number].atomic && !explained.writer.empty();
            EXPECT_EQ(explained.sources["out"], elements(cell, addedTo ? 1 : 0));
            mostSources = std::max(mostSources, expected.sources.size());
        }
    }
    EXPECT_GT(mostSources, 10);
}

} // namespace
} // namespace strideview::test
