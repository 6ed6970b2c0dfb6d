function counter(step) {
  let count = 0;
  return () => (count += step);
}
const compose = (f, g) => (x) => g(f(x));
let total = 0;
for (let i = 0; i < 150000; i++) {
  const next = counter(i % 7);
  const both = compose((x) => x + next(), (x) => x * 2 % 1009);
  for (let k = 0; k < 4; k++) total = both(total);
}
return total;
