#include "tests/core/formats/text/reading.h"
#include "tests/support/files.h"
#include "tests/support/matrices.h"

#include <gmock/gmock.h>

namespace strideview::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(BracketedArray, AsLanguagesPrintAndSpellIt) {
    const Matrix expected = matrixOf(Shape::matrix(2, 2), {1.5, -2, 4, 5.25});
    for (const char* text :
         {"[[ 1.5  -2.  ]\n [ 4.    5.25]]\n", "Result:\n[[1.5\n  -2.]\n [4.\n  5.25]]",
          "array([[ 1.5 , -2.  ],\n       [ 4.  ,  5.25]],\n      dtype=float32)",
          "tensor([[1.5, -2.], [4., 5.25]], device='cuda:0')",
          "[\n  [\n    1.5,\n    -2\n  ],\n  [4, 5.25]\n]", "[1.5, -2]\n[4, 5.25]\n",
          "% heights [m]\nA = [1.5 -2;\n 4 5.25;];",
          "const float a[2][2] = {\n {1.5f, -2.f}, // [0]\n {4, 5.25f},\n};"}) {
        EXPECT_TRUE(identical(tableFrom(text).matrix, expected)) << text;
    }
    EXPECT_THAT(partsOf(tableFrom("[1. +2.j 3.-40.j]").matrix), ElementsAre(1, 2, 3, -40));
    EXPECT_THAT(tableFrom("[1 2\n 3 4]").notes, ElementsAre(HasSubstr("as one row")));
    EXPECT_THAT(partsOf(tableFrom("[1/s],[m]\n1,2\n").matrix), ElementsAre(1, 2));
}

TEST(BracketedArray, StacksAndRaggedLists) {
    EXPECT_TRUE(identical(tableFrom("[[[0 1]]\n\n [[2 3]]\n\n [[4 5]]]").matrix,
                          matrixOf(Shape::stack(3, 1, 2), {0, 1, 2, 3, 4, 5})));
    const char* const list = "[[], [1, 2], [3]]";
    EXPECT_THROW(tableFrom(list), RaggedRows);
    EXPECT_THAT(rowLengthsOf(tableFrom(list, true).matrix), ElementsAre(0, 2, 1));
}

TEST(BracketedArray, RefusalsNameTheCause) {
    const auto refusalOf = [](const char* text) { return refusal([&] { tableFrom(text, true); }); };
    EXPECT_THAT(refusalOf("[[1 2]\n [3 4"), HasSubstr("cut off"));
    EXPECT_THAT(refusalOf("[1 2 ... 8 9]"), HasSubstr("left out when the array was printed"));
    EXPECT_THAT(refusalOf("[[1 2] 3]"), HasSubstr("not within as many brackets"));
    EXPECT_THAT(refusalOf("[[[[1]]]]"), HasSubstr("more than three axes"));
    EXPECT_THAT(refusalOf("[[[1] [2]] [[3]]]"), HasSubstr("same rows"));
    EXPECT_THAT(refusalOf("[[[1] [2 3]]]"), HasSubstr("same rows"));
    EXPECT_THAT(refusalOf("a = [1 2]\nb = [3 4]"), HasSubstr("line 2: a second array"));
}

} // namespace
} // namespace strideview::test
