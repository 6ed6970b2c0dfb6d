const xs = [0, 4, -3, 1, 7], ys = [0, 1, 5, -6, 2];
const vx = [0, 0, 0, 0, 0], vy = [0, 0, 0, 0, 0];
const pull = 0.001;
let spread = 0;
for (let k = 0; k < 15000; k++) {
  for (let i = 0; i < 5; i++) {
    for (let j = 0; j < 5; j++) {
      if (i !== j) {
        const dx = xs[j] - xs[i], dy = ys[j] - ys[i];
        const distance = Math.sqrt(dx * dx + dy * dy + 1);
        vx[i] += pull * dx / distance;
        vy[i] += pull * dy / distance;
        spread += Math.floor(Math.abs(dx));
      }
    }
  }
  for (let i = 0; i < 5; i++) {
    xs[i] += vx[i];
    ys[i] += vy[i];
  }
}
return spread;
