//! Shows that the two sides of a case do the same work, before either is timed.

use crate::Error;
use crate::cases::Check;
use crate::contender::{Contender, Ours};

/// Says what was compared, and how close it was. Also lets both fields settle.
pub async fn same_work(
    check: Check,
    ours: &mut Ours,
    baseline: &mut impl Contender,
    settling: u32,
) -> Result<String, Error> {
    let mut findings = Vec::new();
    // Rounding grows from step to step, so states are compared early.
    ours.advance(3).await?;
    baseline.advance(3).await?;
    if check.state {
        let pairs = ours.state().await?.into_iter().zip(baseline.state().await?);
        // A NaN may have its sign set, and would then sort lowest.
        let distances = pairs.map(|(a, b)| a.position.distance(b.position).abs());
        let apart = distances.max_by(f32::total_cmp).unwrap_or(f32::NAN);
        findings.push(at_most("positions differ by at most", apart, 0.05)?);
    }

    let before_picture = if check.chaotic { 0 } else { settling };
    ours.advance(before_picture).await?;
    baseline.advance(before_picture).await?;
    if let Some((block, most)) = check.picture {
        let own = ours.picture().await?.blocks(block);
        let other = baseline.picture().await?.blocks(block);
        let apart: f32 = own.iter().zip(&other).map(|(a, b)| (a - b).abs()).sum();
        let total: f32 = own.iter().sum();
        let what = format!("pictures, in blocks of {block} px, differ by a share of");
        findings.push(at_most(&what, apart / total, most)?);
    }

    ours.advance(settling - before_picture).await?;
    baseline.advance(settling - before_picture).await?;
    if let Some(audit) = check.audit {
        let worst = ours.audit(audit).await?.max(baseline.audit(audit).await?);
        findings.push(at_most(audit.label(), worst, 0.001)?);
    }
    Ok(findings.join("; "))
}

fn at_most(what: &str, value: f32, most: f32) -> Result<String, Error> {
    if value <= most {
        Ok(format!("{what} {value:.4}"))
    } else {
        Err(Error::Differ(format!("{what} {value}, over {most}")))
    }
}
