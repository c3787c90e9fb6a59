// Shortens players' names so that no two look alike.
const WIDE = /[\p{Script=Han}\p{Script=Hangul}\p{Script=Hiragana}\p{Script=Katakana}\p{Extended_Pictographic}]/u;
// A letter with its marks, or emoji that are joined into one.
const LETTER = /.(?:\p{M}|\p{Emoji_Modifier}|\u200d.)*/gu;

const lettersOf = (text) => text.match(LETTER) ?? [];
const widthOf = (letters) => letters.reduce((width, letter) => width + (WIDE.test(letter) ? 2 : 1), 0);

function head(text, room) {
  const letters = lettersOf(text);
  if (widthOf(letters) <= room) return text;
  while (letters.length > 1 && widthOf(letters) >= room) letters.pop();
  return `${letters.join("").trim()}…`;
}

function ends(text, room) {
  const [first, ...rest] = lettersOf(text);
  while (rest.length > 1 && widthOf([first, ...rest]) >= room) rest.shift();
  return `${first}…${rest.join("").trim()}`;
}

/** It comes last in Vietnamese. */
function givenName(name) {
  const words = name.split(" ");
  return /^[ -~]*$/.test(name) && words.length < 3 ? words[0] : words.at(-1);
}

/** Names of at most `room` narrow letters: whole, by one word, by both ends, or else numbered. */
export function shortNames(names, room) {
  const shortenings = [
    (name) => head(givenName(name), room),
    (name) => head(name.split(" ").at(-1), room),
    (name) => head(name, room),
    (name) => ends(name, room),
  ];
  const fits = (name) => widthOf(lettersOf(name)) <= room;
  let short = [];
  for (const shorten of shortenings) {
    const tried = names.map((name, seat) => short[seat] || (fits(name) ? name : shorten(name)));
    short = tried.map((name) => (tried.indexOf(name) === tried.lastIndexOf(name) ? name : ""));
    if (short.every(Boolean)) return short;
  }
  return names.map((name, seat) => head(`${seat + 1}.${name}`, room));
}
