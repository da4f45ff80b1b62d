fn f(n, list) { if n < 1 { return list; } f(n - 1, [n, list[0]]) }
let a = #{ b: f(2, [h]), c: theta > 0 };
let x;
try { x = loop { break switch omega { 0 | 1 if a.c => 2, 3..5 => { throw 1; }, _ => accel(1, 2) }; }; } catch (e) { x = e; }
do { x -= 1; continue; } until x < 0;
for (v, i) in a.b { if v in 0..3 { omega += slider("s", 1, 0, 2) * i; } }
[plot("p", theta), omega]
