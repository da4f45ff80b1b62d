//! A pile in Rapier.

use crate::{Engine, METRE, PEER_SUBSTEPS, walls};
use rapier2d::prelude::*;
use tweaklab::games::fruit::circles::{Circle, Vec2, World, pile::SETTINGS, vec2};

pub struct Rapier {
    world: PhysicsWorld,
    bodies: Vec<RigidBodyHandle>,
}

impl Rapier {
    pub fn new(start: &World) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::new(0.0, -SETTINGS.gravity / METRE);
        let parameters = &mut world.integration_parameters;
        (parameters.dt, parameters.num_solver_iterations) = (SETTINGS.step_h, PEER_SUBSTEPS.into());
        parameters.contact_softness.natural_frequency = SETTINGS.contact_hz;
        parameters.static_contact_softness.natural_frequency = 2.0 * SETTINGS.contact_hz;
        let mut add = |body: RigidBodyBuilder, at: [f32; 2], shape: ColliderBuilder| {
            let shape = shape.friction(SETTINGS.friction).restitution(SETTINGS.restitution);
            world.insert(body.translation(at.into()).can_sleep(false), shape).0
        };
        for (centre, [x, y]) in walls(start) {
            add(RigidBodyBuilder::fixed(), centre, ColliderBuilder::cuboid(x, y));
        }
        let ball = |circle: &Circle| {
            add(
                RigidBodyBuilder::dynamic(),
                (circle.position / METRE).into(),
                ColliderBuilder::ball(circle.radius / METRE),
            )
        };
        Self { bodies: start.circles().iter().map(ball).collect(), world }
    }
}

impl Engine for Rapier {
    fn step(&mut self) {
        self.world.step();
    }

    fn set_velocity(&mut self, circle: usize, velocity: Vec2) {
        self.world.bodies[self.bodies[circle]]
            .set_linvel((velocity / METRE).to_array().into(), true);
    }

    fn read(&self, circles: &mut [Circle]) {
        for (circle, handle) in circles.iter_mut().zip(&self.bodies) {
            let body = &self.world.bodies[*handle];
            let [at, velocity] =
                [body.translation(), body.linvel()].map(|v| vec2(v.x, v.y) * METRE);
            (circle.position, circle.velocity) = (at, velocity);
        }
    }
}
