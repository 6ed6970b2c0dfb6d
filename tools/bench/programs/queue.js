function search(size, oldestFirst) {
  const distance = new Array(size).fill(-1);
  distance[0] = 0;
  const waiting = [0];
  let head = 0, total = 0;
  while (head < waiting.length) {
    const node = oldestFirst ? waiting[head++] : waiting.pop();
    total = (total + distance[node]) % 1000003;
    for (const next of [(node * 2 + 1) % size, (node * 3 + 2) % size, (node + 7) % size]) {
      if (distance[next] < 0) {
        distance[next] = distance[node] + 1;
        waiting.push(next);
      }
    }
  }
  return total;
}
return search(150000, true) + search(150000, false);
