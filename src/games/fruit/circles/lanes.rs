//! The arithmetic of contacts, four at a time: each lane of an `f32x4` belongs to one contact.
//!
//! The method is called sequential impulses. Circles make it short: an impulse along the normal
//! goes through both centres, so only friction turns them.
//!
//! Lanes cannot take different branches of an `if`. So both answers are worked out, and
//! `condition.select(yes, no)` picks one for each lane.

use super::{circle::Circle, motion::Motion, settings::SolverSettings, spring::Spring};
use glam::{Vec2, Vec3, vec2};
use std::array::from_fn;
use wide::f32x4;

pub const LANES: usize = 4;
const ZERO: f32x4 = f32x4::ZERO;
const THIRD: f32x4 = f32x4::splat(1.0 / 3.0);
/// Two rims that turn the same way move in opposite directions where they touch.
const OTHER_SIDE: f32x4 = f32x4::from_array([1.0, 1.0, -1.0, 0.0]);

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub bodies: [u32; 2],
    /// If the second body is a wall, x and y are the direction into it, and z is how far it lies
    /// that way. Otherwise all are zero.
    pub wall: Vec3,
    /// The impulse of one substep, along the normal and along the tangent.
    pub impulse: Vec2,
}

impl Contact {
    pub fn between(bodies: [u32; 2]) -> Self {
        Self { bodies, wall: Vec3::ZERO, impulse: Vec2::ZERO }
    }
}

/// Four contacts that share no circle.
#[derive(Clone, Copy, Debug, Default)]
pub struct ContactGroup {
    bodies: [[u32; 2]; LANES],
    /// The direction from the first body to the second. The tangent is this, turned anticlockwise.
    normal: [f32x4; 2],
    /// The gap between the bodies when the step began. An overlap is negative.
    separation: f32x4,
    /// The impulse that changes the speed along the normal by 1.
    effective_mass: f32x4,
    /// The push that keeps the bodies apart, in one substep.
    normal_impulse: f32x4,
    /// The friction that keeps them from sliding, in one substep.
    tangent_impulse: f32x4,
    /// The sum of `normal_impulse` over this step.
    total_normal_impulse: f32x4,
    /// How fast the bodies were closing when the step began.
    approach_speed: f32x4,
    wall: [f32x4; 3],
}

impl ContactGroup {
    /// An unused lane joins the walls to themselves, and has no mass.
    pub fn empty(walls: u32) -> Self {
        Self { bodies: [[walls; 2]; LANES], ..Self::default() }
    }

    pub fn set(&mut self, lane: usize, contact: &Contact) {
        self.bodies[lane] = contact.bodies;
        self.normal_impulse.as_mut_array()[lane] = contact.impulse.x;
        self.tangent_impulse.as_mut_array()[lane] = contact.impulse.y;
        for part in 0..3 {
            self.wall[part].as_mut_array()[lane] = contact.wall[part];
        }
    }

    pub fn is_pushing(&self, lane: usize) -> bool {
        self.normal_impulse.as_array()[lane] > 0.0
    }

    pub fn contact(&self, lane: usize) -> Contact {
        let normal_impulse = self.normal_impulse.as_array()[lane];
        let tangent_impulse = self.tangent_impulse.as_array()[lane];
        Contact {
            bodies: self.bodies[lane],
            wall: Vec3::from_array(from_fn(|part| self.wall[part].as_array()[lane])),
            impulse: vec2(normal_impulse, tangent_impulse),
        }
    }

    /// The circle's contacts stop pushing, and the circles after it move down a place.
    pub fn forget(&mut self, circle: u32) {
        for lane in 0..LANES {
            if self.bodies[lane].contains(&circle) {
                self.normal_impulse.as_mut_array()[lane] = 0.0;
            }
            for body in &mut self.bodies[lane] {
                if *body > circle {
                    *body -= 1;
                }
            }
        }
    }

    /// A vector of the second body, seen from the first: its parts along the normal and the tangent.
    #[inline(always)]
    fn relative(&self, motions: &[Motion], vector: impl Fn(&Motion) -> f32x4) -> [f32x4; 2] {
        let by_contact = from_fn(|lane| {
            let [a, b] = self.bodies[lane];
            vector(&motions[b as usize]) - vector(&motions[a as usize]) * OTHER_SIDE
        });
        // Transposing turns a vector for each contact into four x, four y and four rims.
        let [x, y, rims, _] = f32x4::transpose(by_contact);
        let [nx, ny] = self.normal;
        let along_normal = x * nx + y * ny;
        let along_tangent = y * nx - x * ny - rims;
        [along_normal, along_tangent]
    }

    /// Gives an impulse to each second body, and its opposite to each first.
    #[inline(always)]
    fn apply_impulse(&self, motions: &mut [Motion], normal: f32x4, tangent: f32x4) {
        let [nx, ny] = self.normal;
        let x = normal * nx - tangent * ny;
        let y = normal * ny + tangent * nx;
        let impulses = f32x4::transpose([x, y, tangent, ZERO]);
        for ([a, b], impulse) in self.bodies.into_iter().zip(impulses) {
            let first = &mut motions[a as usize];
            first.velocity -= impulse * OTHER_SIDE * first.inverse_mass;
            let second = &mut motions[b as usize];
            second.velocity += impulse * second.inverse_mass;
        }
    }
}

/// Works out each contact's normal, separation, effective mass and speed of approach.
pub fn prepare(groups: &mut [ContactGroup], circles: &[Circle], motions: &[Motion]) {
    let shape = |circle: &Circle| {
        let Vec2 { x, y } = circle.position;
        f32x4::from_array([x, y, circle.radius, circle.mass.recip()])
    };
    // The walls come last, with no radius and no inverse mass.
    let mut shapes = Vec::with_capacity(circles.len() + 1);
    shapes.extend(circles.iter().map(shape));
    shapes.push(ZERO);

    for group in groups {
        let shapes_on = |side: usize| {
            f32x4::transpose(from_fn(|lane| shapes[group.bodies[lane][side] as usize]))
        };
        let [ax, ay, a_radius, a_inverse_mass] = shapes_on(0);
        let [bx, by, b_radius, b_inverse_mass] = shapes_on(1);

        // Between two circles, the normal joins the centres. Two at one point part sideways.
        let x = bx - ax;
        let y = by - ay;
        let distance = (x * x + y * y).sqrt();
        let is_apart = distance.simd_gt(ZERO);
        let nx = is_apart.select(x / distance, f32x4::ONE);
        let ny = is_apart.select(y / distance, ZERO);

        // A wall has a normal of its own.
        let is_wall = b_inverse_mass.simd_eq(ZERO);
        let [wall_x, wall_y, wall_offset] = group.wall;
        let wall_distance = wall_offset - ax * wall_x - ay * wall_y;
        group.normal = [is_wall.select(wall_x, nx), is_wall.select(wall_y, ny)];
        group.separation = is_wall.select(wall_distance, distance) - a_radius - b_radius;

        // An impulse P changes the speed between the bodies by P/a + P/b, for the masses a and b.
        let is_used = a_inverse_mass.simd_gt(ZERO);
        group.effective_mass = is_used.select(f32x4::ONE / (a_inverse_mass + b_inverse_mass), ZERO);

        let [parting_speed, _] = group.relative(motions, |motion| motion.velocity);
        group.approach_speed = -parting_speed;
        group.total_normal_impulse = ZERO;
    }
}

/// Gives every contact's last impulse again, as a first guess.
pub fn warm_start(groups: &[ContactGroup], motions: &mut [Motion]) {
    for group in groups {
        group.apply_impulse(motions, group.normal_impulse, group.tangent_impulse);
    }
}

/// The normal impulse that a contact should have, given how fast its bodies part.
#[inline(always)]
fn normal_impulse(
    group: &ContactGroup,
    motions: &[Motion],
    parting_speed: f32x4,
    spring: &Spring,
) -> f32x4 {
    let [parted, _] = group.relative(motions, |motion| motion.displacement);
    let separation = group.separation + parted;

    // The bias is the speed at which the bodies may close. Those that are apart may close their
    // gap and no more. For those that overlap it is negative, so the spring eases them out.
    let is_apart = separation.simd_gt(ZERO);
    let spring_bias = (separation * spring.bias_rate).fast_max(-spring.bias_max);
    let bias = is_apart.select(separation * spring.substeps_per_second, spring_bias);
    let mass_scale = is_apart.select(f32x4::ONE, spring.mass_scale);

    // A rigid contact would change its impulse until the bodies close at just that speed.
    let rigid_impulse = group.normal_impulse - group.effective_mass * (parting_speed + bias);
    // A contact can push, but never pull.
    (rigid_impulse * mass_scale).fast_max(ZERO)
}

/// Corrects each contact's push once, and leaves its friction as it is.
pub fn solve_normals(groups: &mut [ContactGroup], motions: &mut [Motion], spring: &Spring) {
    for group in groups {
        let [parting_speed, _] = group.relative(motions, |motion| motion.velocity);
        let impulse = normal_impulse(group, motions, parting_speed, spring);
        let change = impulse - group.normal_impulse;
        group.apply_impulse(motions, change, ZERO);
        group.normal_impulse = impulse;
        group.total_normal_impulse += change;
    }
}

/// Corrects each contact's impulse once.
pub fn solve(groups: &mut [ContactGroup], motions: &mut [Motion], spring: &Spring) {
    for group in groups {
        let [parting_speed, sliding_speed] = group.relative(motions, |motion| motion.velocity);
        let normal_impulse = normal_impulse(group, motions, parting_speed, spring);

        // Sideways each rim gives way twice as much as its centre, which leaves a third of the mass.
        let sticking_impulse = group.tangent_impulse - group.effective_mass * THIRD * sliding_speed;
        // By Coulomb's law, friction can give only a share of the normal impulse.
        let friction_max = normal_impulse * spring.friction;
        let tangent_impulse = sticking_impulse.fast_max(-friction_max).fast_min(friction_max);

        // The bodies have had the old impulses already, so they get only the difference.
        let normal_change = normal_impulse - group.normal_impulse;
        let tangent_change = tangent_impulse - group.tangent_impulse;
        group.apply_impulse(motions, normal_change, tangent_change);
        group.normal_impulse = normal_impulse;
        group.tangent_impulse = tangent_impulse;
        group.total_normal_impulse += normal_impulse;
    }
}

/// Bodies that met fast in this step part at a share of that speed. Others that pushed do not part at all.
pub fn apply_restitution(
    groups: &[ContactGroup],
    motions: &mut [Motion],
    settings: &SolverSettings,
    h: f32,
) {
    for group in groups {
        let [parting_speed, _] = group.relative(motions, |motion| motion.velocity);
        let was_fast = group.approach_speed.simd_gt(f32x4::splat(settings.bounce_speed_min));
        let has_pushed = group.total_normal_impulse.simd_gt(ZERO);
        let bounces = was_fast & has_pushed;
        let mut speed_change = (-parting_speed).fast_min(ZERO);
        if bounces.any() {
            let rebound = rebound_speed(group, motions, settings, h);
            speed_change = bounces.select(rebound - parting_speed, speed_change);
        }
        // A contact takes back no more than it gave, so it never pulls over the step as a whole.
        let impulse = (group.effective_mass * speed_change).fast_max(-group.total_normal_impulse);
        group.apply_impulse(motions, impulse, ZERO);
    }
}

fn rebound_speed(
    group: &ContactGroup,
    motions: &[Motion],
    settings: &SolverSettings,
    h: f32,
) -> f32x4 {
    // Gravity draws a circle to the floor. It pulls two circles alike, and their `wall` is zero.
    let [_, wall_y, _] = group.wall;
    let acceleration = -wall_y * settings.gravity;
    // A stored velocity is the mean of the last substep, so it is half a substep old.
    let lag = acceleration * h * 0.5;
    let at_start = group.approach_speed + lag;
    // The circle falls on until it has closed the gap: v² = u² + 2as.
    let speed_after = |speed: f32x4, fall: f32x4| {
        (speed * speed + acceleration * fall * 2.0).fast_max(ZERO).sqrt()
    };
    let at_impact =
        speed_after(at_start, group.separation).fast_min(f32x4::splat(settings.speed_max));
    // The step may have left it a little short of the floor, and it is slower by the time it is back there.
    let [parted, _] = group.relative(motions, |motion| motion.displacement);
    speed_after(at_impact * settings.restitution, -(group.separation + parted)) + lag
}
