"""keywords.py ROOT: checks Vim's words against the grammar and the element types."""

import pathlib
import re
import sys

root = pathlib.Path(sys.argv[1])
syntax = (root / "share/vim/vimfiles/syntax/tb.vim").read_text()
lexer = (root / "grammar/ScriptLexer.g4").read_text()
table = (root / "lib/Basic/ElementTypes.td").read_text()

words = set(re.findall(r"^[A-Z]+ *: '([a-z]+)';", lexer, re.M))
words |= set(map(str.lower, re.findall(r"^def (\w+) *: ElementType", table, re.M)))
keywords = re.findall(r"^syntax keyword (?!tbTodo)\w+ (.*)", syntax, re.M)
clauses = re.findall(r"^syntax match tbClause .*", syntax, re.M)
known = set(" ".join(keywords).split())
known |= set(re.findall(r"(?:\(|\||zs)([a-z]+)(?=\\)", " ".join(clauses)))

print("missing:", *sorted(words - known))
print("surplus:", *sorted(known - words))
print(len(words), "words")
