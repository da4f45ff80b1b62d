//! A pile in Box2D.

use crate::{Engine, METRE, PEER_SUBSTEPS, walls};
use boxdd_sys::ffi::*;
use tweaklab::games::fruit::circles::{Circle, Vec2, World, pile::SETTINGS, vec2};

pub struct Box2d {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
}

impl Box2d {
    pub fn new(start: &World) -> Self {
        // SAFETY: each definition starts from Box2D's default, and each id is of the world made here.
        unsafe {
            let world = b2CreateWorld(&b2WorldDef {
                gravity: b2Vec2 { x: 0.0, y: -SETTINGS.gravity / METRE },
                restitutionThreshold: SETTINGS.bounce_speed_min / METRE,
                contactHertz: SETTINGS.contact_hz,
                enableSleep: false,
                ..b2DefaultWorldDef()
            });
            let mut shape = b2DefaultShapeDef();
            (shape.material.friction, shape.material.restitution) =
                (SETTINGS.friction, SETTINGS.restitution);
            let body = |type_, [x, y]: [f32; 2]| {
                b2CreateBody(
                    world,
                    &b2BodyDef { type_, position: b2Pos { x, y }, ..b2DefaultBodyDef() },
                )
            };
            for (centre, [x, y]) in walls(start) {
                b2CreatePolygonShape(
                    body(b2BodyType_b2_staticBody, centre),
                    &shape,
                    &b2MakeBox(x, y),
                );
            }
            let add = |circle: &Circle| {
                let body = body(b2BodyType_b2_dynamicBody, (circle.position / METRE).into());
                let disc =
                    b2Circle { center: b2Vec2 { x: 0.0, y: 0.0 }, radius: circle.radius / METRE };
                b2CreateCircleShape(body, &shape, &disc);
                body
            };
            Self { world, bodies: start.circles().iter().map(add).collect() }
        }
    }
}

impl Engine for Box2d {
    fn step(&mut self) {
        // SAFETY: the world lives as long as `self`.
        unsafe { b2World_Step(self.world, SETTINGS.step_h, PEER_SUBSTEPS.into()) }
    }

    fn set_velocity(&mut self, circle: usize, velocity: Vec2) {
        let Vec2 { x, y } = velocity / METRE;
        // SAFETY: so do its bodies.
        unsafe { b2Body_SetLinearVelocity(self.bodies[circle], b2Vec2 { x, y }) }
    }

    fn read(&self, circles: &mut [Circle]) {
        for (circle, body) in circles.iter_mut().zip(&self.bodies) {
            // SAFETY: likewise.
            let (at, velocity) =
                unsafe { (b2Body_GetPosition(*body), b2Body_GetLinearVelocity(*body)) };
            (circle.position, circle.velocity) =
                (vec2(at.x, at.y) * METRE, vec2(velocity.x, velocity.y) * METRE);
        }
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: nothing else holds the id.
        unsafe { b2DestroyWorld(self.world) }
    }
}
