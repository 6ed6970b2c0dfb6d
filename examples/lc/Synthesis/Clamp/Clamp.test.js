// What clamp.js must do. The model sees the failures, never this file.
/* global test, assert, clamp */

test("clamp(5, 0, 10) is 5", () => assert.equal(clamp(5, 0, 10), 5));
test("clamp(-3, 0, 10) is 0", () => assert.equal(clamp(-3, 0, 10), 0));
test("clamp(12, 0, 10) is 10", () => assert.equal(clamp(12, 0, 10), 10));
test("clamp(10, 0, 10) is 10", () => assert.equal(clamp(10, 0, 10), 10));
test("clamp(0.5, -2, -1) is -1", () => assert.equal(clamp(0.5, -2, -1), -1));
