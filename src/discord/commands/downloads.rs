//! Fetching a file that someone attached.

use serenity::all::Attachment;
use tracing::warn;

use crate::discord::delivery::rest::Rest;
use crate::view::Problem;

/// The file's bytes, unless it has more than `limit`.
pub async fn download(rest: &Rest, file: &Attachment, limit: usize) -> Result<Vec<u8>, Problem> {
    let too_large = Problem::TooLarge { mebibytes: limit >> 20 };
    if file.size as usize > limit {
        return Err(too_large);
    }
    match rest.download(&file.url, limit).await {
        Ok(Some(bytes)) => Ok(bytes),
        Ok(None) => Err(too_large),
        Err(error) => {
            warn!("an attachment was not downloaded: {error}");
            Err(Problem::Download)
        }
    }
}
