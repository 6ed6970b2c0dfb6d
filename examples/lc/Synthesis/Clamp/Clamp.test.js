// What clamp.js must do. The model sees the failures, never this file.
/* global test, assert, clamp */

test("inside the range", () => assert.equal(clamp(5, 0, 10), 5));
test("below it", () => assert.equal(clamp(-3, 0, 10), 0));
test("above it", () => assert.equal(clamp(12, 0, 10), 10));
test("at its edge", () => assert.equal(clamp(10, 0, 10), 10));
test("a negative range", () => assert.equal(clamp(0.5, -2, -1), -1));
