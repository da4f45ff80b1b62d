// The gravity, cloth and gas of worlds/, with p5.js's vectors and with no drawing.
// Each gives a function that takes the step which begins at `t`, and returns the figure that the world plots.

const dt = 1 / 60;
const { Vector } = p5;

window.worlds = {
  gravity(count, random) {
    const stars = Array.from({ length: count }, () => {
      const r = 4 * Math.sqrt(random());
      const pos = Vector.fromAngle(2 * Math.PI * random(), r);
      return { pos, vel: new Vector(-pos.y * 0.5, pos.x * 0.5) };
    });
    return () => {
      for (const star of stars) {
        const pull = new Vector(0, 0);
        for (const other of stars) {
          const gap = Vector.sub(other.pos, star.pos);
          const squared = gap.magSq() + 0.3 * 0.3;
          pull.add(gap.mult(1 / (squared * Math.sqrt(squared))));
        }
        star.vel.add(pull.mult((20 / count) * dt));
      }
      for (const star of stars) star.pos.add(Vector.mult(star.vel, dt));
      return stars[0].pos.x;
    };
  },

  cloth(n) {
    const gap = 4 / n;
    const knots = [];
    const links = [];
    for (let i = 0; i < n * n; i++) {
      const pos = new Vector((i % n) * gap, -Math.floor(i / n) * gap);
      knots.push({ pos, was: pos.copy(), free: i < n ? 0 : 1 });
      if (i % n > 0 && i >= n) links.push({ a: i - 1, b: i });
      if (i >= n) links.push({ a: i - n, b: i });
    }
    return t => {
      const push = new Vector(3 * Math.sin(t), -9.81).mult(dt * dt);
      for (const knot of knots) {
        const moved = Vector.sub(knot.pos, knot.was).mult(0.99).add(push);
        knot.was.set(knot.pos);
        knot.pos.add(moved.mult(knot.free));
      }
      for (let pass = 0; pass < 8; pass++) {
        for (const link of links) {
          const a = knots[link.a];
          const b = knots[link.b];
          const mend = Vector.sub(b.pos, a.pos);
          mend.mult((1 - gap / mend.mag()) / (a.free + b.free));
          a.pos.add(Vector.mult(mend, a.free));
          b.pos.sub(mend.mult(b.free));
        }
      }
      return knots.at(-1).pos.x;
    };
  },

  gas(count, random) {
    const atoms = Array.from({ length: count }, () => ({
      pos: new Vector(10 * random(), 10 * random()),
      vel: Vector.fromAngle(2 * Math.PI * random(), 2),
    }));
    return () => {
      for (let i = 0; i < count; i++) {
        for (let j = 0; j < i; j++) {
          const gap = Vector.sub(atoms[j].pos, atoms[i].pos);
          const squared = gap.magSq();
          if (squared < 4 * 0.06 * 0.06) {
            const closing = Vector.sub(atoms[j].vel, atoms[i].vel).dot(gap);
            if (closing < 0) {
              atoms[i].vel.add(gap.mult(closing / squared));
              atoms[j].vel.sub(gap);
            }
          }
        }
      }
      let sum = 0;
      for (const { pos, vel } of atoms) {
        pos.add(Vector.mult(vel, dt));
        if (pos.x < 0) vel.x = Math.abs(vel.x);
        if (pos.x > 10) vel.x = -Math.abs(vel.x);
        if (pos.y < 0) vel.y = Math.abs(vel.y);
        if (pos.y > 10) vel.y = -Math.abs(vel.y);
        sum += vel.mag();
      }
      return sum / count;
    };
  },
};
