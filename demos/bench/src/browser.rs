//! The benchmark as `demos/web/bench/bench.js` calls it.

use glam::UVec2;
use js_sys::{Float32Array, Function, Promise, Uint8Array};
use particles::{Gpu, wgpu};
use plan::Particle;
use wasm_bindgen::prelude::*;

use crate::cases::Audit;
use crate::contender::{COMPARED, Contender, Picture};
use crate::{Case, Error, Options};

#[wasm_bindgen]
extern "C" {
    /// The field in `demos/web/bench/three-flow.js`.
    type Three;
    #[wasm_bindgen(method, js_name = advance)]
    async fn run_frames(this: &Three, frames: u32);
    #[wasm_bindgen(method)]
    async fn first(this: &Three, count: u32) -> JsValue;
    #[wasm_bindgen(method)]
    async fn pixels(this: &Three) -> JsValue;
}

struct Peer {
    three: Three,
    size: UVec2,
}

impl Contender for Peer {
    async fn advance(&mut self, frames: u32) -> Result<(), Error> {
        self.three.run_frames(frames).await;
        Ok(())
    }

    async fn state(&mut self) -> Result<Vec<Particle>, Error> {
        let floats: Float32Array = self.three.first(COMPARED).await.unchecked_into();
        Ok(bytemuck::pod_collect_to_vec(&floats.to_vec()))
    }

    async fn picture(&mut self) -> Result<Picture, Error> {
        let bytes: Uint8Array = self.three.pixels().await.unchecked_into();
        Ok(Picture {
            size: self.size,
            bytes: bytes.to_vec(),
        })
    }

    async fn audit(&mut self, _: Audit) -> Result<f32, Error> {
        Err(Error::Unfit("three.js has nothing to audit".to_owned()))
    }

    fn start_timing(&mut self) {}
}

async fn device() -> Result<Gpu, particles::Error> {
    console_error_panic_hook::set_once();
    Gpu::request(
        &wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle()),
        None,
    )
    .await
}

#[wasm_bindgen]
pub fn names(starts: Vec<String>) -> Vec<String> {
    Case::matching(&starts)
        .map(|case| case.name.to_owned())
        .collect()
}

/// Gives the row as JSON, and as text. `make_peer` takes a count, a width and a height, and
/// promises a `Three`.
#[wasm_bindgen]
pub async fn measure(
    library: Vec<u8>,
    name: String,
    count: Option<u32>,
    quick: bool,
    make_peer: Function,
) -> Result<Vec<String>, JsValue> {
    let gpu = device().await.map_err(JsError::from)?;
    let options = &Options {
        library: protocol::decode(&library),
        count,
        quick,
    };
    let case = Case::matching(&[name])
        .next()
        .ok_or("there is no such case")?;
    let row = if case.needs_browser() {
        let count = case.count(&gpu, options);
        let size = case.size(count, options).as_uvec2();
        let making = make_peer.call3(
            &JsValue::NULL,
            &count.into(),
            &size.x.into(),
            &size.y.into(),
        )?;
        let three = making.unchecked_into::<Promise>().await?.unchecked_into();
        crate::against(&gpu, case, options, &mut Peer { three, size }).await
    } else {
        crate::run(&gpu, case, options).await
    };
    gpu.device().destroy();
    let row = row.map_err(JsError::from)?;
    Ok(vec![
        serde_json::to_string(&row).map_err(JsError::from)?,
        row.to_string(),
    ])
}

#[wasm_bindgen]
pub async fn survey(library: Vec<u8>, quick: bool) -> Result<Vec<String>, JsError> {
    let mut lines = Vec::new();
    let gpu = device().await?;
    let options = Options {
        library: protocol::decode(&library),
        count: None,
        quick,
    };
    crate::survey(&gpu, &options, |line| lines.push(line)).await?;
    Ok(lines)
}
