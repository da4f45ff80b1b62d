// The words that are written in the language itself. The compiler puts each in the place of its call.

fn sign(x) { if x > 0 { 1 } else if x < 0 { -1 } else { 0 } }
fn min(a, b) { if b < a { b } else { a } }
fn max(a, b) { if b > a { b } else { a } }
fn clamp(x, low, high) { if x < low { low } else if x > high { high } else { x } }
fn rem_euclid(x, n) { let rest = x % n; if rest < 0 { rest + abs(n) } else { rest } }
fn to_radians(degrees) { degrees * (PI / 180) }
fn to_degrees(radians) { radians * (180 / PI) }

fn polar(r, angle) { vec(r * cos(angle), r * sin(angle)) }
fn dot(a, b) { a.x * b.x + a.y * b.y }
fn cross(a, b) { a.x * b.y - a.y * b.x }
fn length(v) { sqrt(dot(v, v)) }
fn angle(v) { atan2(v.y, v.x) }
fn lerp(a, b, share) { a + (b - a) * share }

// A vector with no length has no direction, and stays as it is.
fn unit(v) {
    let size = length(v);
    if size > 0 { v / size } else { v }
}

fn rotate(v, angle) {
    let c = cos(angle);
    let s = sin(angle);
    vec(v.x * c - v.y * s, v.x * s + v.y * c)
}

// Steps are counted, since `t % seconds` would round either way where the moment falls between two of them.
fn every(seconds) {
    let step = round(t / dt);
    floor((step + 0.5) * dt / seconds) != floor((step - 0.5) * dt / seconds)
}

// Box and Muller's method.
fn gauss() { sqrt(-2 * ln(1 - random())) * cos(2 * PI * random()) }

// The four integrators of the swing course. A test holds them to its bits.
// A force may depend on the time, so `t` is moved along with each try, and then put back.
fn integrate(pos, vel, accel) {
    let began = t;
    let a = accel(pos, vel);
    if INTEGRATOR == "explicit-euler" {
        pos += vel * dt;
        vel += a * dt;
    } else if INTEGRATOR == "semi-implicit-euler" {
        vel += a * dt;
        pos += vel * dt;
    } else if INTEGRATOR == "velocity-verlet" {
        vel += a * dt / 2;
        pos += vel * dt;
        t = began + dt;
        vel += accel(pos, vel) * dt / 2;
    } else {
        t = began + dt / 2;
        let v2 = vel + a * (dt / 2);
        let a2 = accel(pos + vel * (dt / 2), v2);
        let v3 = vel + a2 * (dt / 2);
        let a3 = accel(pos + v2 * (dt / 2), v3);
        t = began + dt;
        let v4 = vel + a3 * dt;
        let a4 = accel(pos + v3 * dt, v4);
        pos += (vel + 2 * (v2 + v3) + v4) * (dt / 6);
        vel += (a + 2 * (a2 + a3) + a4) * (dt / 6);
    }
    t = began;
}
