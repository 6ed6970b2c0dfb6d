// Seeded programs in the subset of Python. Most expressions are well typed, and some are not, so errors are compared too.
import { Dice } from "../properties/dice.mjs";

// A form's `$type` is another expression of that type. A set is only ever shown sorted, since its order is not promised.
const FORMS = {
  int: `($int + $int) ¦ ($int - $int) ¦ ($int * $small) ¦ ($int // $int) ¦ ($int % $int) ¦ ($small ** $count) ¦ (-$int) ¦ (~$int)
    ($int & $int) ¦ ($int | $int) ¦ ($int ^ $int) ¦ ($int << $count) ¦ ($int >> $small) ¦ abs($int) ¦ len($sized) ¦ int($float % 1e6) ¦ int($str)
    int($str, 16) ¦ int($bool) ¦ round($float % 1e6 - 50) ¦ round($int, $small) ¦ sum($list) ¦ sum(v * v for v in $list if $condition) ¦ min($list)
    max($list, default=$int) ¦ max($int, $int, key=abs) ¦ $list[$small] ¦ $dict[$key] ¦ $dict.get($key, $int) ¦ $list.count($small)
    $list.index($small) ¦ $str.find($str) ¦ $str.rfind($str, $small) ¦ $str.count($str, $small, $small) ¦ $str.index($str) ¦ ord($str[0])
    math.floor($float % 1e6 - 50) ¦ math.ceil($float % 1e6 - 50) ¦ math.gcd($int, $int) ¦ math.comb($count + 4, $small) ¦ math.isqrt($int) ¦ pow($int, $count, $int)
    ($int if $bool else $int) ¦ ($int or $int) ¦ ($int and $int) ¦ ($bool + $bool) ¦ f($int) ¦ f($int, $int, c=$int) ¦ f(*$list) ¦ f(**$dict)
    (lambda v, w=$int: v - w)($int) ¦ next(iter($list), $int) ¦ xs.pop() ¦ d.pop($key, $int) ¦ d.setdefault($key, $int) ¦ Counter($str)[$key]
    $int.bit_length() ¦ range($small, $small, $small)[$small] ¦ (n := $int)`,
  float: `($number + $float) ¦ ($float - $number) ¦ ($float * $number) ¦ ($number / $number) ¦ ($float // $number) ¦ ($number % $float)
    ($float ** $small) ¦ (abs($float) ** 0.5) ¦ (-$float) ¦ float($int) ¦ float($str) ¦ round($float, $small) ¦ math.sqrt($number)
    math.log($number) ¦ math.fmod($float, $float) ¦ math.fsum([$float, $float, $float]) ¦ sum([$float, $number, $float]) ¦ min($float, $number)
    math.radians($number) ¦ math.hypot($small, $small) ¦ math.exp($small) ¦ float(repr($float))`,
  bool: `($number $comparison $number) ¦ ($str $comparison $str) ¦ ($list $comparison $list) ¦ ($tuple $comparison $tuple)
    ($set $comparison $set) ¦ ($int $comparison $int $comparison $number) ¦ ($any == $any) ¦ ($any != $any) ¦ ($any is None) ¦ (not $any)
    ($small in $list) ¦ ($str not in $str) ¦ ($key in $dict) ¦ ($small in $set) ¦ ($number in range($small, 9, 2)) ¦ ($small in (v + 1 for v in $list))
    bool($any) ¦ any($condition for v in $list) ¦ all($list) ¦ isinstance($any, $type) ¦ isinstance($any, ($type, $type)) ¦ (type($any) is $type)
    $str.$test() ¦ $str.startswith($str) ¦ $str.endswith(($str, $str), $small) ¦ $set.issubset($list) ¦ $set.isdisjoint($list) ¦ ($bool and $bool)
    ($bool ^ $bool) ¦ $float.is_integer() ¦ math.isclose($number, $number) ¦ ($dict.keys() == $dict.keys()) ¦ (($key, $small) in $dict.items())`,
  str: `($str + $str) ¦ ($str * $small) ¦ $str[$small] ¦ $str[$slice] ¦ str($any) ¦ repr($any) ¦ ascii($str) ¦ $str.$casing() ¦ $str.strip($str)
    $str.replace($str, $str) ¦ $str.replace($str, $str, $small) ¦ $str.join($words) ¦ $str.center($count + 6, "*") ¦ $str.rjust($small)
    $str.zfill($count + 5) ¦ $str.removeprefix($str) ¦ $str.removesuffix($str) ¦ f"{ $any }-{ $any!r:>6}" ¦ f"{$float:.{$count}f}|{n=}"
    format($int, "$layout$intType") ¦ format($number, "$layout$precision$floatType") ¦ format($str, "$layout$precision") ¦ format($bool, "$layout")
    ("%$flags$precision$percentType" % ($modest,)) ¦ ("%s=%5.1f%%" % ($any, $number)) ¦ ("%(a)s" % $dict) ¦ "{} {:>4} {k}".format($any, $str, k=$any)
    "{1}{0[0]!r}".format($list, $any) ¦ json.dumps($any) ¦ json.dumps($any, indent=$count, sort_keys=True) ¦ hex($int) ¦ bin($int) ¦ chr(abs($small) + 230)
    min($words) ¦ max($words, key=len) ¦ type($any).__name__ ¦ str(ValueError($any)) ¦ repr(KeyError($any, $any)) ¦ str(Counter($list) $counting Counter($list))`,
  list: `[$int, $int, $int] ¦ [*$list, $int] ¦ ($list + $list) ¦ ($list * $small) ¦ $list[$slice] ¦ sorted($list, reverse=$bool) ¦ sorted($set)
    sorted($list, key=lambda v: v % 3) ¦ list(range($small, $small, $small)) ¦ list(range($count + 3)[$slice]) ¦ list(reversed($list)) ¦ list($tuple)
    [v + $small for v in $list if $condition] ¦ [v * w for v in $list for w in range($count)] ¦ list(map(abs, $list)) ¦ list(map(max, $list, $list))
    list(filter(None, $list)) ¦ list($dict.values()) ¦ [v - w for v, w in zip($list, $list)] ¦ [v * w for v, w in enumerate($list, $small)]
    $list.copy() ¦ json.loads(json.dumps($list)) ¦ [g() for g in [lambda: v for v in $list]] ¦ list(Counter($list).elements())`,
  words: `$str.split() ¦ $str.split($str) ¦ $str.split($str, $small) ¦ $str.rsplit(None, $small) ¦ $str.rsplit($str, 1) ¦ $str.splitlines($bool)
    list($str) ¦ sorted($words, key=str.lower) ¦ list($dict) ¦ [str(v) for v in $list] ¦ list($str.partition($str)) ¦ list($str.rpartition($str))`,
  tuple: `($int, $int) ¦ ($int,) ¦ tuple($list) ¦ ($tuple + $tuple) ¦ $tuple[$slice] ¦ divmod($int, $int) ¦ (*$list, $int)`,
  dict: `{$key: $int, $key: $int} ¦ {**$dict, $key: $int} ¦ ($dict | $dict) ¦ dict(zip($words, $list)) ¦ dict($dict, a=$int) ¦ $dict.copy()
    {w: len(w) for w in $words} ¦ dict.fromkeys($words, $int) ¦ dict(Counter($words).most_common($count)) ¦ dict(sorted($dict.items(), key=lambda p: -p[1]))`,
  set: `{$int, $small} ¦ set($list) ¦ ($set | $set) ¦ ($set & $set) ¦ ($set - $set) ¦ ($set ^ $set) ¦ {v % 4 for v in $list} ¦ $set.union($list)
    $set.difference($list, $tuple) ¦ $set.intersection($list)`,
  any: `[$any, $any] ¦ ($any, $any) ¦ {$hashable: $any, $hashable: $any} ¦ ($any $operator $any) ¦ $any[$any] ¦ json.loads($str) ¦ ($any or $any)
    sorted([$number, $number, $bool]) ¦ divmod($number, $number) ¦ list($dict.items())`,
  statement: `print($any) ¦ print($any, $any, sep=$str) ¦ print($str, end="|") ¦ print($float, $bool) ¦ print($str) ¦ n = $int ¦ x = $float ¦ s = $str[:20]
    xs = $list[:8] ¦ d = $dict ¦ n $update $small ¦ x *= $number ¦ s += $str ¦ xs += $tuple ¦ xs[$small] $update $small ¦ d[$key] = $int ¦ d[$key] += 1
    xs[$slice] = $list ¦ del xs[$slice] ¦ del xs[$small] ¦ del d[$key] ¦ xs.append($int) ¦ xs.extend(v for v in $tuple) ¦ xs.insert($small, $int)
    xs.remove($small) ¦ xs.sort(key=abs, reverse=$bool) ¦ xs.reverse() ¦ d.update($dict) ¦ print(d.popitem()) ¦ seen.add($small) ¦ seen.remove($small)
    seen $setUpdate $set ¦ n, *xs = $list ¦ n, m = $tuple ¦ n, m = m, $int ¦ m = n = $int ¦ del m ¦ print(m) ¦ groups[$key].append($int) ¦ tally[$key] += $small
    assert $bool, $str ¦ raise $error($any)`,
};

const ATOMS = {
  small: "0 ¦ 1 ¦ 2 ¦ 3 ¦ 5 ¦ (-1) ¦ (-2) ¦ (-4)",
  count: "0 ¦ 1 ¦ 2 ¦ 3",
  int: "n ¦ n ¦ m ¦ (0) ¦ (1) ¦ (7) ¦ (-7) ¦ (12) ¦ (250) ¦ (-1234567) ¦ (1_000)",
  float: "x ¦ 0.0 ¦ (-0.0) ¦ 0.1 ¦ 0.5 ¦ 2.5 ¦ (-1.5) ¦ 2.675 ¦ 3.0 ¦ 1e16 ¦ 1e-5 ¦ 12345.678 ¦ 1e308 ¦ math.inf",
  bool: "True ¦ False",
  str: String.raw`s ¦ s ¦ "" ¦ "a" ¦ "ab" ¦ " " ¦ "a b  c" ¦ " Hello, wORLD\t" ¦ "it's" ¦ 'é"ß' ¦ "1_2" ¦ "-07" ¦ "1.5e2" ¦ "a\r\nb\n" ¦ "aaa" ¦ "[1, 2.0]" ¦ "🍄²"`,
  list: "xs ¦ xs ¦ [] ¦ [3, 1, 2] ¦ [0, -4, 5, 5]",
  words: '["b", "A", "a"] ¦ ["one", "", "three"]',
  tuple: "() ¦ (1, 2)",
  dict: 'd ¦ d ¦ {} ¦ {"a": 1, "b": 2}',
  set: "seen ¦ set() ¦ {1, 2, 3}",
  key: '"a" ¦ "b" ¦ "c"',
  hashable: '1 ¦ 1.0 ¦ True ¦ None ¦ "1" ¦ (1, 2) ¦ 2.5',
  slice: "$small: ¦ :$small ¦ $small:$small ¦ ::$small ¦ $small:$small:$small ¦ :",
  comparison: "< ¦ <= ¦ > ¦ >= ¦ == ¦ !=",
  condition: "v % 2 ¦ v > $small ¦ not v",
  operator: "+ ¦ - ¦ / ¦ // ¦ < ¦ in ¦ |",
  update: "+= ¦ -= ¦ *= ¦ //= ¦ %= ¦ |=",
  setUpdate: "|= ¦ &= ¦ -= ¦ ^=",
  counting: "+ ¦ - ¦ & ¦ |",
  type: "int ¦ float ¦ str ¦ bool ¦ list ¦ dict ¦ tuple",
  error: "ValueError ¦ KeyError ¦ ZeroDivisionError ¦ Exception",
  caught: "ValueError ¦ LookupError ¦ (TypeError, ArithmeticError) ¦ Exception",
  test: "isalpha ¦ isdigit ¦ isalnum ¦ isspace ¦ islower ¦ isupper ¦ istitle ¦ isdecimal",
  casing: "upper ¦ lower ¦ title ¦ capitalize ¦ swapcase ¦ casefold ¦ strip ¦ lstrip ¦ rstrip",
  layout: " ¦ 8 ¦ <7 ¦ *^9 ¦ + ¦ 08 ¦ , ¦ 011, ¦ =+9 ¦ # ¦ _ ¦ z",
  precision: " ¦  ¦ .0 ¦ .2 ¦ .5",
  intType: " ¦ d ¦ x ¦ X ¦ b ¦ o ¦ f",
  floatType: " ¦ f ¦ e ¦ g ¦ G ¦ %",
  flags: " ¦ 6 ¦ -6 ¦ 06 ¦ + ¦ #",
  percentType: "s ¦ r ¦ d ¦ x ¦ f ¦ e ¦ g",
};

const UNIONS = {
  number: ["int", "float", "small"],
  modest: ["int", "str", "tuple", "hashable"],
  sized: ["str", "list", "dict", "set", "tuple"],
  any: ["int", "float", "bool", "str", "list", "words", "tuple", "dict", "hashable"],
};

const choicesOf = (table) =>
  Object.fromEntries(
    Object.entries(table).map(([type, text]) => [type, text.split(/¦|\n/).map((each) => each.trim())]),
  );
const [forms, atoms] = [FORMS, ATOMS].map(choicesOf);

const OPENING = [
  "n, m, x, s, xs, d, seen = 3, 4, 1.25, 'a,b c', [4, 1, 3], {'a': 2}, {1, 5}",
  "groups, tally = defaultdict(list), defaultdict(lambda: 10)",
  "def f(a, b=2, *rest, c=0): return a * b % 100003 - c + len(rest)",
];
const CLOSING = "print(n, x, s, xs, d, sorted(seen), groups, dict(tally))";

const indented = (lines) => lines.map((line) => `    ${line}`);

class Author {
  #dice;

  constructor(seed) {
    this.#dice = new Dice(seed);
  }

  #fill(form, depth, isPlain = false) {
    // `:=` may not stand in a comprehension's iterable, and in a lambda it would bind a name of its own.
    const mayBind = !isPlain && !/ for |lambda|f"/.test(form);
    return form.replace(/\$([a-zA-Z]+)/g, (_, type) => this.#make(type, depth, !mayBind));
  }

  #make(type, depth, isPlain) {
    const dice = this.#dice;
    if (type in UNIONS && !(type in forms && depth > 0 && dice.percent(25)))
      return this.#make(dice.pick(UNIONS[type]), depth, isPlain);
    const isAtom = !(type in forms) || (type in atoms && (depth <= 0 || dice.percent(25)));
    const form = dice.pick((isAtom ? atoms : forms)[type]);
    return isPlain && form.includes(":=") ? "n" : this.#fill(form, depth - 1, isPlain);
  }

  #block(depth, place) {
    return indented(this.#dice.several(1, 2, () => this.#statement(depth - 1, place)).flat());
  }

  #statement(depth, place) {
    const dice = this.#dice;
    const line = (form) => this.#fill(form, 2);
    const block = (within) => this.#block(depth, { ...place, ...within });
    const maybe = (head, within) => (dice.percent(35) ? [line(head), ...block(within)] : []);
    const loop = (head, ...first) => [line(head), ...indented(first), ...block({ isInLoop: true }), ...maybe("else:")];
    const counter = `k${depth}`;
    return dice.choose([
      [12, () => [this.#fill("$statement", 4)]],
      [place.isInLoop && 2, () => [line(`if $bool: ${dice.pick(["break", "continue"])}`)]],
      [place.isInFunction && 1, () => [line("if $bool: return $any")]],
      [depth > 0 && 2, () => [line("if $any:"), ...block(), ...maybe("elif $bool:"), ...maybe("else:")]],
      [
        depth > 0 && 2,
        () =>
          loop(
            dice.pick(["for m in $list[:4]:", "for m, s in enumerate($str[:3]):", "for s, n in list($dict.items()):"]),
          ),
      ],
      [depth > 0 && 1, () => [`${counter} = 0`, ...loop(`while ${counter} < $count:`, `${counter} += 1`)]],
      [
        depth > 0 && 2,
        () => [
          "try:",
          ...block(),
          line("except $caught as e:"),
          "    print(type(e).__name__)",
          ...block(),
          ...maybe("else:"),
          ...maybe("finally:"),
        ],
      ],
    ]);
  }

  program() {
    const dice = this.#dice;
    const place = { isInFunction: dice.percent(50), isInLoop: false };
    const guarded = () => [
      "try:",
      ...indented(this.#statement(2, place)),
      "except Exception as e: print(type(e).__name__)",
    ];
    const body = [...OPENING, ...dice.several(3, 6, guarded).flat(), CLOSING];
    const lines = place.isInFunction ? ["def main():", ...indented(body), "print(main())"] : body;
    return ["import json, math", "from collections import Counter, defaultdict", ...lines, ""].join("\n");
  }
}

export const programFor = (seed) => new Author(seed).program();
