// syntax_reader SOURCE OUTPUT CLANG ARGUMENT...: parses a file as that command of clang's would,
// and writes the syntax tree of the file itself, without its headers. Each node is a line, in
// preorder. syntax_tree.cpp reads the fields in the order in which write() prints them.

#include "core/fix/syntax_kind.h"

#include <algorithm>
#include <clang-c/Index.h>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

namespace strideview {
namespace {

struct FilePlace {
    unsigned line = 0;
    unsigned column = 0;

    bool operator==(const FilePlace&) const = default;
};

struct ParsedNode {
    CXCursor cursor{};
    SyntaxKind kind = SyntaxKind::Other;
    FilePlace begin{};
    FilePlace end{};
    std::string name{};
    std::vector<ParsedNode> children{};
};

std::string taken(CXString text) {
    const char* characters = clang_getCString(text);
    std::string copy(characters != nullptr ? characters : "");
    clang_disposeString(text);
    std::ranges::replace_if(copy, [](char each) { return each == '\t' || each == '\n'; }, ' ');
    return copy;
}

SyntaxKind kindOfCall(CXCursor cursor) {
    return clang_getCursorReferenced(cursor).kind == CXCursor_Constructor ? SyntaxKind::Construction
                                                                          : SyntaxKind::Call;
}

SyntaxKind kindOf(CXCursor cursor) {
    switch (cursor.kind) {
    case CXCursor_FunctionDecl:
    case CXCursor_FunctionTemplate:
    case CXCursor_CXXMethod:
    case CXCursor_Constructor:
    case CXCursor_Destructor:
    case CXCursor_LambdaExpr:
        return SyntaxKind::Function;
    case CXCursor_StructDecl:
    case CXCursor_ClassDecl:
    case CXCursor_ClassTemplate:
        return SyntaxKind::Record;
    case CXCursor_FieldDecl:
        return SyntaxKind::Field;
    case CXCursor_ParmDecl:
        return SyntaxKind::Parameter;
    case CXCursor_VarDecl:
        return SyntaxKind::Variable;
    case CXCursor_DeclStmt:
        return SyntaxKind::Declaration;
    case CXCursor_CompoundStmt:
        return SyntaxKind::Block;
    case CXCursor_IfStmt:
        return SyntaxKind::If;
    case CXCursor_ForStmt:
    case CXCursor_CXXForRangeStmt:
    case CXCursor_WhileStmt:
    case CXCursor_DoStmt:
        return SyntaxKind::Loop;
    case CXCursor_ReturnStmt:
        return SyntaxKind::Return;
    case CXCursor_CallExpr:
        return kindOfCall(cursor);
    case CXCursor_DeclRefExpr:
        return SyntaxKind::Name;
    case CXCursor_MemberRefExpr:
        return SyntaxKind::Member;
    case CXCursor_ArraySubscriptExpr:
        return SyntaxKind::Subscript;
    case CXCursor_UnaryOperator:
        return SyntaxKind::Unary;
    case CXCursor_BinaryOperator:
    case CXCursor_CompoundAssignOperator:
        return SyntaxKind::Binary;
    case CXCursor_CStyleCastExpr:
    case CXCursor_CXXStaticCastExpr:
    case CXCursor_CXXReinterpretCastExpr:
    case CXCursor_CXXConstCastExpr:
    case CXCursor_CXXFunctionalCastExpr:
        return SyntaxKind::Cast;
    case CXCursor_ParenExpr:
        return SyntaxKind::Brackets;
    case CXCursor_UnaryExpr:
        return SyntaxKind::SizeOf;
    case CXCursor_CXXNewExpr:
        return SyntaxKind::New;
    case CXCursor_CXXDeleteExpr:
        return SyntaxKind::Delete;
    default:
        return SyntaxKind::Other;
    }
}

std::string nameOf(CXCursor cursor, SyntaxKind kind) {
    return taken(kind == SyntaxKind::Binary ? clang_getBinaryOperatorKindSpelling(
                                                  clang_getCursorBinaryOperatorKind(cursor))
                 : kind == SyntaxKind::Unary
                     ? clang_getUnaryOperatorKindSpelling(clang_getCursorUnaryOperatorKind(cursor))
                     : clang_getCursorSpelling(cursor));
}

/// Takes out what the compiler has added, and gives overloaded operators the form of plain ones.
ParsedNode simplified(ParsedNode node) {
    std::vector<ParsedNode>& children = node.children;
    const bool wraps =
        children.size() == 1 && children[0].begin == node.begin && children[0].end == node.end;
    if (wraps && (node.cursor.kind == CXCursor_UnexposedExpr ||
                  node.kind == SyntaxKind::Construction || node.kind == SyntaxKind::Cast)) {
        return std::move(children[0]);
    }
    if (node.kind == SyntaxKind::Call && (node.name == "operator[]" || node.name == "operator=")) {
        std::erase_if(children, [&](const ParsedNode& child) {
            return child.name == node.name && child.kind == SyntaxKind::Name;
        });
        node.kind = node.name == "operator=" ? SyntaxKind::Binary : SyntaxKind::Subscript;
        node.name.erase(0, std::string_view("operator").size());
    } else if (node.kind == SyntaxKind::Call && children.size() > 1 &&
               children[1].name == "__cudaPushCallConfiguration") {
        node.kind = SyntaxKind::Launch;
    }
    return node;
}

/// What a pointer points to, or the innermost element of an array. It is invalid for other types.
CXType elementOf(CXType type) {
    if (type.kind == CXType_Invalid) {
        return type;
    }
    type = clang_getNonReferenceType(type);
    const CXType plain = clang_getCanonicalType(type);
    const CXType written = type.kind == plain.kind ? type : plain;
    CXType element = written.kind == CXType_Pointer ? clang_getPointeeType(written)
                                                    : clang_getArrayElementType(written);
    while (clang_getArrayElementType(element).kind != CXType_Invalid) {
        element = clang_getArrayElementType(element);
    }
    return element.kind == CXType_Invalid ? element : clang_getUnqualifiedType(element);
}

long long bytesOf(CXType type) {
    // libclang crashes on the size of some placeholders, which are all built-in types.
    const CXTypeKind kind = clang_getCanonicalType(type).kind;
    const bool sized = (kind >= CXType_Bool && kind <= CXType_LongDouble) ||
                       kind == CXType_Pointer || kind == CXType_Record || kind == CXType_Enum ||
                       kind == CXType_ConstantArray;
    return sized ? std::max(clang_Type_getSizeOf(type), 0LL) : 0;
}

std::string valueOf(CXCursor cursor) {
    const CXTypeKind kind = clang_getCanonicalType(clang_getCursorType(cursor)).kind;
    if (clang_isExpression(cursor.kind) == 0 || kind < CXType_Bool || kind > CXType_LongLong) {
        return {};
    }
    CXEvalResult result = clang_Cursor_Evaluate(cursor);
    if (result == nullptr) {
        return {};
    }
    std::string text = clang_EvalResult_getKind(result) == CXEval_Int
                           ? std::to_string(clang_EvalResult_getAsLongLong(result))
                           : "";
    clang_EvalResult_dispose(result);
    return text;
}

class TreeWriter {
public:
    TreeWriter(CXFile file, std::ostream& output) : m_file(file), m_output(output) {}

    [[nodiscard]] ParsedNode read(CXCursor cursor, int depth = 0) const {
        constexpr int deepest = 400;
        const CXSourceRange extent = clang_getCursorExtent(cursor);
        const SyntaxKind kind = kindOf(cursor);
        ParsedNode node{cursor, kind, placeOf(clang_getRangeStart(extent)),
                        placeOf(clang_getRangeEnd(extent)), nameOf(cursor, kind)};
        std::vector<CXCursor> children;
        clang_visitChildren(
            cursor,
            [](CXCursor child, CXCursor /*parent*/, CXClientData list) {
                static_cast<std::vector<CXCursor>*>(list)->push_back(child);
                return CXChildVisit_Continue;
            },
            &children);
        for (const CXCursor& child : children) {
            const bool isCode = clang_isDeclaration(child.kind) != 0 ||
                                clang_isExpression(child.kind) != 0 ||
                                clang_isStatement(child.kind) != 0;
            // A template's instances repeat its code with their own types.
            const bool isInstance =
                child.kind == CXCursor_FunctionDecl &&
                clang_Cursor_getNumTemplateArguments(child) > 0 &&
                clang_equalLocations(
                    clang_getCursorLocation(child),
                    clang_getCursorLocation(clang_getSpecializedCursorTemplate(child))) != 0;
            if (isCode && !isInstance && depth < deepest &&
                placeOf(clang_getCursorLocation(child)).line != 0) {
                node.children.push_back(read(child, depth + 1));
            }
        }
        return simplified(std::move(node));
    }

    void write(const ParsedNode& node, int depth = 0) const {
        const CXType type = clang_getCursorType(node.cursor);
        const CXType element = elementOf(type);
        // A declaration refers to itself, so this place is the same for it and for its uses.
        const FilePlace declared =
            placeOf(clang_getCursorLocation(clang_getCursorReferenced(node.cursor)));
        const bool initialised =
            node.kind == SyntaxKind::Variable &&
            clang_Cursor_isNull(clang_Cursor_getVarDeclInitializer(node.cursor)) == 0;
        m_output << depth << '\t' << static_cast<int>(node.kind);
        for (const FilePlace& place : {node.begin, node.end, declared}) {
            m_output << '\t' << place.line << '\t' << place.column;
        }
        m_output << '\t' << node.name << '\t' << taken(clang_getTypeSpelling(type)) << '\t'
                 << taken(clang_getTypeSpelling(clang_getCanonicalType(type))) << '\t'
                 << bytesOf(type) << '\t' << taken(clang_getTypeSpelling(element)) << '\t'
                 << bytesOf(element) << '\t' << valueOf(node.cursor) << '\t' << initialised << '\n';
        for (const ParsedNode& child : node.children) {
            write(child, depth + 1);
        }
    }

private:
    /// The line is 0 for a place in another file. Within a macro's body it is the macro's use.
    [[nodiscard]] FilePlace placeOf(CXSourceLocation location) const {
        CXFile file = nullptr;
        FilePlace place;
        clang_getFileLocation(location, &file, &place.line, &place.column, nullptr);
        return clang_File_isEqual(file, m_file) != 0 ? place : FilePlace();
    }

    CXFile m_file;
    std::ostream& m_output;
};

} // namespace
} // namespace strideview

int main(int count, char** arguments) {
    constexpr int firstOfClang = 3;
    CXTranslationUnit unit = nullptr;
    // The index leaves out what the precompiled headers declare.
    if (count <= firstOfClang ||
        clang_parseTranslationUnit2FullArgv(
            clang_createIndex(1, 0), nullptr, arguments + firstOfClang, count - firstOfClang,
            nullptr, 0, CXTranslationUnit_KeepGoing, &unit) != CXError_Success) {
        std::cerr << "libclang cannot parse the file\n";
        return 1;
    }
    std::ofstream output(arguments[2]);
    const strideview::TreeWriter writer(clang_getFile(unit, arguments[1]), output);
    for (const auto& node : writer.read(clang_getTranslationUnitCursor(unit)).children) {
        writer.write(node);
    }
    return output.flush() ? 0 : 1;
}
