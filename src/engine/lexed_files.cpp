#include "engine/lexed_files.h"

#include "frontend/lexer.h"

namespace hipshift {
namespace {

size_t bytesOf(const LexedFile &file) {
  const Syntax &syntax = file.syntax;
  return sizeof file + file.source.text().size() + syntax.tokens.all.capacity() * sizeof(Token) +
         syntax.scopes.capacity() * 2 * sizeof(Scope); // Each has its marks.
}

} // namespace

LexedFile::LexedFile(SourceText text) : source(std::move(text)), syntax(lex(source.text())) {}

std::unique_ptr<LexedFile> LexedFiles::take(FileId id) {
  const std::scoped_lock lock(mutex);
  const auto found = files.find(id);
  if (found == files.end() || !found->second)
    return nullptr;
  room += bytesOf(*found->second);
  return std::move(found->second);
}

void LexedFiles::keep(FileId id, std::unique_ptr<LexedFile> file) {
  const std::scoped_lock lock(mutex);
  if (const size_t bytes = bytesOf(*file); bytes <= room) {
    room -= bytes;
    files[id] = std::move(file);
  }
}

} // namespace hipshift
