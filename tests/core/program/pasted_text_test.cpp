// What is told about pasted code from its text alone.

#include "core/program/pasted/listing.h"
#include "core/program/pasted/source_form.h"
#include "tests/support/programs.h"

namespace strideview::test {
namespace {

struct Cleaning {
    const char* kind;
    const char* pasted;
    const char* clean;
};

TEST(PastedText, EachKindOfLeftoverIsNamedAndRemoved) {
    const std::vector<Cleaning> cleanings{
        {"code-fences", "```c++\nint a;\n```\n", "int a;\n"},
        {"code-fences", "~~~\nint a;", "int a;"},
        {"code-fences", "f() {\n```\ng();\n```\n}", "f() {\ng();\n}"},
        {"code-fences", "[code]int a;\nint b;[/code]", "int a;\nint b;"},
        {"code-fences", "<pre><code class=\"c\">int a;\n</code></pre>", "int a;"},
        {"prose", "It's wrong\n```\nint a;\n```\nThanks!", "// It's wrong\nint a;\n// Thanks!"},
        {"prose", "int a;\nThen I call it like this:\nf(a);",
         "int a;\n// Then I call it like this:\nf(a);"},
        {"omission", "f();\n  …\ng();", "f();\n  // …\ng();"},
        {"line-numbers", "1 int a;\n2\n3   int b;", "int a;\n\n  int b;"},
        {"line-numbers", " 9: int a;\r\n10: /* x\r\n11: y */ int b;", "int a;\n/* x\ny */ int b;"},
        {"line-numbers", "01.\tint a;\n02.\tint b;", "int a;\nint b;"},
        {"line-numbers", "41 | int a;\n\n43 | int b;", "int a;\n\nint b;"},
        {"line-numbers", "1#include <a>\n2int b;", "#include <a>\nint b;"},
        {"line-numbers", "1\n2\nint a;\nint b;", "int a;\nint b;"},
        {"line-numbers", "1\nint a;\n2\nint b;", "int a;\nint b;"},
        {"notebook-commands", "%%writefile a.cu\nint a;", "int a;"},
        {"notebook-commands", "%%cuda\nint a;\n!nvcc a.cu -o a\n!./a\n42",
         "int a;\n// !nvcc a.cu -o a\n// !./a\n// 42"},
        {"notebook-commands", "In [3]: %%cu\nint a;", "int a;"},
        {"shell-commands", "me@box:~$ cat a.cu\nint a;\nme@box:~$ ./a\nok",
         "// me@box:~$ cat a.cu\nint a;\n// me@box:~$ ./a\n// ok"},
        {"shell-commands", "int a;\nnvcc -o a a.cu", "int a;\n// nvcc -o a a.cu"},
        {"html-entities", "f(&amp;a, &quot;1 &lt; 2&quot;, &#39;x&#x27;);",
         "f(&a, \"1 < 2\", 'x');"},
        {"html-entities", "#include &amp;lt;a&amp;gt;", "#include <a>"},
        {"html-entities", "a &lt; b << \"&lt;\";", "a < b << \"&lt;\";"},
        {"curly-quotes", "f(“a – b”, ‘x’, \"y”); // “z”", "f(\"a – b\", 'x', \"y\"); // “z”"},
        {"long-dashes", "for (i = n – 1; i > −1; i–) p–>x;", "for (i = n - 1; i > -1; i--) p->x;"},
        {"invisible-characters", "in\u00adt \u200ba\ufeff;", "int a;"},
        {"special-spaces", "\u00a0int\u2009a;", " int a;"},
        {"ligatures", "#deﬁne T ﬂoat // ﬁne", "#define T float // ﬁne"},
        {"typeset-symbols", "f（a ∗ 0×1F × 10×2 ≤ b）；", "f(a * 0x1F * 10*2 <= b);"}};
    for (const auto& [kind, text, clean] : cleanings) {
        const pasted::CleanText cleaned = pasted::withoutLeftovers(text);
        EXPECT_EQ(cleaned.text.toStdString(), clean);
        EXPECT_THAT(cleaned.hints, testing::Contains(testing::Field(&PasteHint::kind, kind)))
            << text;
    }
}

TEST(PastedText, LegitimateCodeHasNoLeftovers) {
    std::vector<std::string> texts{
        "puts(\"“a” – &lt; ﬁ\u00a0\"); // “b” &amp;\n/*\n```\n$ nvcc a.cu\n1. one;\n2. two;\n*/",
        "auto s = R\"x(\n```\n%%cuda\n1 a;\n2 b;\n“)\")x\";",
        "int table[] = {\n1, 2,\n2, 3,\n3, 4};\nfloat f[] = {\n1.5,\n2.5};",
        "int a =\n1 * b +\n2 * c +\n3 * d;",
        "int lt; int* p = &lt;",
        "bool b = a &&\n!make(c) &&\n!ls;\nint r = a\n% n;",
        "void f(int a,\n...\n);\nint größe = 1'000'000; char q = '\"';",
        "class Grid final :\npublic Base {};\nint x = a ? b :\nc;"};
    for (const std::string& name : samplePrograms("")) {
        texts.push_back(contentsOf(sampleFile("programs/" + name)));
    }
    for (const std::string& text : texts) {
        EXPECT_EQ(pasted::withoutLeftovers(QString::fromStdString(text)).text.toStdString(), text);
    }
}

TEST(PastedText, TheFormIsToldFromTheCodeAlone) {
    const QString kernel = "__global__ void k(int* p) { if (p) { *p = 1; } }\n";
    const std::vector<std::pair<QString, SourceForm>> forms{
        {kernel + "int main() {}", SourceForm::Program},
        {"main(int argc, char** argv)\n{}", SourceForm::Program},
        {kernel + "// int main() { k<<<1, 1>>>(p); }\nconst char* s = \"int main() {}\";",
         SourceForm::Kernels},
        {"#define N 4\nconstexpr int m = N * 2;\nstruct P { int x; } p;\nfloat "
         "f(float);\n__constant__ float w[] = {1};\nnamespace a {\n" +
             kernel + "};",
         SourceForm::Kernels},
        {"#define MAKE(T) \\\n template __global__ void k<T>(T*);\ntemplate <class T = int> "
         "__global__ void k(T*) {}\nMAKE(float);",
         SourceForm::Kernels},
        {"extern \"C\" void solve(float* a) { k<<<1, 1>>>(a); }", SourceForm::Kernels},
        {"```\n1 " + kernel + "2 int a;\n```", SourceForm::Kernels},
        {"__global__ void k(int* p) { if (p) *p = 1; } p[1] = 2; }", SourceForm::Kernels},
        {kernel + "k<<<1, 1>>>(p);", SourceForm::Fragment},
        {kernel + "cudaError_t e = cudaMalloc(&p, 4);", SourceForm::Fragment},
        {"for (int i = 0; i < n; ++i) { a[i] = 0; }", SourceForm::Fragment},
        {"std::cout << f();", SourceForm::Fragment},
        {"sum<256><<<1, 1, n * sizeof(float)>>>(a);", SourceForm::Fragment},
        {"", SourceForm::Other},
        {"int twice(int a) { return 2 * a; }", SourceForm::Other}};
    for (const auto& [text, form] : forms) {
        EXPECT_EQ(formOf(text), form) << text.toStdString();
    }
}

} // namespace
} // namespace strideview::test
