//! The arithmetic of contacts, four at a time: each lane of an `f32x4` belongs to one contact.
//!
//! Circles make it short. A push along the normal goes through both centres, so only friction turns them.

use super::{Circle, Settings, Vec2, vec2};
use glam::Vec3;
use std::{array::from_fn, f32::consts::TAU};
use wide::f32x4;

pub const LANES: usize = 4;
const ZERO: f32x4 = f32x4::ZERO;
const THIRD: f32x4 = f32x4::splat(1.0 / 3.0);
/// Two rims that turn the same way move in opposite directions where they touch.
const OTHER_SIDE: f32x4 = f32x4::from_array([1.0, 1.0, -1.0, 0.0]);

/// A body during a step. Each vector holds x, y, and the rim's way round.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub velocity: f32x4,
    /// How far it has come since the step began.
    pub shift: f32x4,
    /// What an impulse of 1 does to the velocity.
    response: f32x4,
}

impl Motion {
    pub const WALLS: Self = Self { velocity: ZERO, shift: ZERO, response: ZERO };

    pub fn of(circle: &Circle) -> Self {
        Self {
            velocity: f32x4::from_array([
                circle.velocity.x,
                circle.velocity.y,
                circle.spin * circle.radius,
                0.0,
            ]),
            shift: ZERO,
            // A disc has I = mr²/2, so its rim gives way twice as easily as its centre.
            response: f32x4::from_array([1.0, 1.0, -2.0, 0.0]) * circle.mass.recip(),
        }
    }

    pub fn apply(&self, circle: &mut Circle) {
        let ([vx, vy, rim_speed, _], [x, y, rolled, _]) =
            (self.velocity.to_array(), self.shift.to_array());
        (circle.velocity, circle.spin) = (vec2(vx, vy), rim_speed / circle.radius);
        circle.position += vec2(x, y);
        circle.angle += rolled / circle.radius;
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Contact {
    pub bodies: [u32; 2],
    /// If the second body is a wall: the direction into it, and how far it lies that way. Otherwise zero.
    pub wall: Vec3,
    /// Along the normal and the tangent, in one substep.
    pub impulse: Vec2,
}

impl Contact {
    pub fn between(bodies: [u32; 2]) -> Self {
        Self { bodies, wall: Vec3::ZERO, impulse: Vec2::ZERO }
    }
}

/// Four contacts that share no circle.
#[derive(Clone, Copy, Debug, Default)]
pub struct Group {
    bodies: [[u32; 2]; LANES],
    /// From the first body to the second. The tangent is this, turned anticlockwise.
    normal: [f32x4; 2],
    /// When the step began. An overlap is negative.
    gap: f32x4,
    /// The impulse that changes the speed along the normal by 1.
    mass: f32x4,
    push: f32x4,
    grip: f32x4,
    /// The sum of `push` over this step.
    pushed: f32x4,
    /// How fast the bodies were closing when the step began.
    approach: f32x4,
    wall: [f32x4; 3],
}

impl Group {
    /// An unused lane joins the walls to themselves, and has no mass.
    pub fn empty(walls: u32) -> Self {
        Self { bodies: [[walls; 2]; LANES], ..Self::default() }
    }

    pub fn set(&mut self, lane: usize, contact: &Contact) {
        self.bodies[lane] = contact.bodies;
        (self.push.as_mut_array()[lane], self.grip.as_mut_array()[lane]) = contact.impulse.into();
        (0..3).for_each(|part| self.wall[part].as_mut_array()[lane] = contact.wall[part]);
    }

    pub fn forget(&mut self, circle: u32) {
        for (bodies, push) in self.bodies.iter_mut().zip(self.push.as_mut_array()) {
            if bodies.contains(&circle) {
                *push = 0.0;
            }
            *bodies = bodies.map(|body| body - u32::from(body > circle));
        }
    }

    pub fn pushing(&self) -> impl Iterator<Item = Contact> {
        (0..LANES).filter(|lane| self.push.as_array()[*lane] > 0.0).map(|lane| Contact {
            bodies: self.bodies[lane],
            wall: Vec3::from_array(from_fn(|part| self.wall[part].as_array()[lane])),
            impulse: vec2(self.push.as_array()[lane], self.grip.as_array()[lane]),
        })
    }

    /// A vector of the second body, seen from the first: its parts along the normal and the tangent.
    #[inline(always)]
    fn relative(&self, motions: &[Motion], vector: impl Fn(&Motion) -> f32x4) -> [f32x4; 2] {
        let [x, y, rims, _] = f32x4::transpose(from_fn(|lane| {
            let [a, b] = self.bodies[lane];
            vector(&motions[b as usize]) - vector(&motions[a as usize]) * OTHER_SIDE
        }));
        let [nx, ny] = self.normal;
        [x * nx + y * ny, y * nx - x * ny - rims]
    }

    /// Gives an impulse to each second body, and its opposite to each first.
    #[inline(always)]
    fn give(&self, motions: &mut [Motion], push: f32x4, grip: f32x4) {
        let [nx, ny] = self.normal;
        let impulses = f32x4::transpose([push * nx - grip * ny, push * ny + grip * nx, grip, ZERO]);
        for ([a, b], impulse) in self.bodies.into_iter().zip(impulses) {
            let first = &mut motions[a as usize];
            first.velocity -= impulse * OTHER_SIDE * first.response;
            let second = &mut motions[b as usize];
            second.velocity += impulse * second.response;
        }
    }
}

/// How contacts answer an overlap during one substep. Each number is put in all lanes once, since
/// that is slow in the web's build for size.
pub struct Spring {
    substeps_per_second: f32x4,
    /// The share of an overlap to undo in a second, and the limit of that speed.
    rate: f32x4,
    speed_max: f32x4,
    /// The share of its impulse that a contact keeps in each substep.
    kept: f32x4,
    friction: f32x4,
}

impl Spring {
    /// A damped spring, stepped by implicit Euler.
    pub fn soft(settings: &Settings, h: f32) -> Self {
        let omega = TAU * settings.contact_hz;
        let damping = 2.0 * settings.damping_ratio + h * omega;
        Self {
            rate: f32x4::splat(omega / damping),
            kept: f32x4::splat(1.0 - 1.0 / (1.0 + h * omega * damping)),
            ..Self::rigid(settings, h)
        }
    }

    pub fn rigid(settings: &Settings, h: f32) -> Self {
        Self {
            substeps_per_second: f32x4::splat(1.0 / h),
            rate: ZERO,
            speed_max: f32x4::splat(settings.push_speed_max),
            kept: f32x4::ONE,
            friction: f32x4::splat(settings.friction),
        }
    }
}

/// Works out each contact's normal, gap, mass and approach.
pub fn measure(groups: &mut [Group], circles: &[Circle], motions: &[Motion]) {
    let shape = |circle: &Circle| {
        f32x4::from_array([
            circle.position.x,
            circle.position.y,
            circle.radius,
            circle.mass.recip(),
        ])
    };
    let shapes: Vec<f32x4> = circles.iter().map(shape).chain([ZERO]).collect();
    for group in groups {
        let side = |side: usize| {
            f32x4::transpose(from_fn(|lane| shapes[group.bodies[lane][side] as usize]))
        };
        let ([ax, ay, a_radius, a_give], [bx, by, b_radius, b_give]) = (side(0), side(1));
        let (x, y) = (bx - ax, by - ay);
        let distance = (x * x + y * y).sqrt();
        // Two circles at one point part sideways.
        let is_apart = distance.simd_gt(ZERO);
        let normal =
            [is_apart.select(x / distance, f32x4::ONE), is_apart.select(y / distance, ZERO)];

        let (is_wall, [wall_x, wall_y, wall_distance]) = (b_give.simd_eq(ZERO), group.wall);
        group.normal = [is_wall.select(wall_x, normal[0]), is_wall.select(wall_y, normal[1])];
        group.gap = is_wall.select(wall_distance - ax * wall_x - ay * wall_y, distance)
            - a_radius
            - b_radius;
        group.mass = a_give.simd_gt(ZERO).select(f32x4::ONE / (a_give + b_give), ZERO);
        group.approach = -group.relative(motions, |motion| motion.velocity)[0];
        group.pushed = ZERO;
    }
}

pub fn push_as_before(groups: &[Group], motions: &mut [Motion]) {
    // ANCHOR: warm_start
    for group in groups {
        group.give(motions, group.push, group.grip);
    }
    // ANCHOR_END
}

/// Corrects each contact's impulse once.
pub fn solve(groups: &mut [Group], motions: &mut [Motion], spring: &Spring) {
    for group in groups {
        let [parting, sliding] = group.relative(motions, |motion| motion.velocity);
        let gap = group.gap + group.relative(motions, |motion| motion.shift)[0];

        // Bodies that are apart may close their gap and no more. Those that overlap are eased out.
        let is_apart = gap.simd_gt(ZERO);
        let easing = (gap * spring.rate).fast_max(-spring.speed_max);
        let allowed = is_apart.select(gap * spring.substeps_per_second, easing);
        let kept = is_apart.select(f32x4::ONE, spring.kept);
        // A contact can push, but never pull.
        let push = ((group.push - group.mass * (parting + allowed)) * kept).fast_max(ZERO);

        // Sideways the rims give way too, which leaves a third of the mass.
        let grip_max = push * spring.friction;
        let grip =
            (group.grip - group.mass * THIRD * sliding).fast_max(-grip_max).fast_min(grip_max);

        group.give(motions, push - group.push, grip - group.grip);
        (group.push, group.grip, group.pushed) = (push, grip, group.pushed + push);
    }
}

/// Bodies that met fast in this step part at a share of that speed. Others that pushed do not part at all.
pub fn bounce(groups: &[Group], motions: &mut [Motion], settings: &Settings) {
    for group in groups {
        let [parting, _] = group.relative(motions, |motion| motion.velocity);
        let has_hit = group.approach.simd_gt(f32x4::splat(settings.bounce_speed_min))
            & group.pushed.simd_gt(ZERO);
        let shortfall = has_hit
            .select(group.approach * settings.restitution - parting, (-parting).fast_min(ZERO));
        // Taking back no more than it gave, a contact never pulls over the step as a whole.
        group.give(motions, (group.mass * shortfall).fast_max(-group.pushed), ZERO);
    }
}
