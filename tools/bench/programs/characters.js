const text = "total = (price + 42) * rate - discount_2 / 7; ".repeat(8000);
let tokens = 0, longest = 0, word = "";
for (let i = 0; i < text.length; i++) {
  const c = text[i];
  if ((c >= "a" && c <= "z") || (c >= "0" && c <= "9") || c === "_") {
    word += c;
  } else {
    if (word !== "") {
      tokens++;
      longest = Math.max(longest, word.length);
      word = "";
    }
    if (c !== " ") tokens++;
  }
}
let depth = 0;
for (const c of text) {
  if (c === "(") depth += 2;
  else if (c === ")") depth--;
}
return tokens + longest + depth;
