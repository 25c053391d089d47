//! Downloads. Each is written to a temporary file first, so that it need not fit into memory, a slow reader keeps no
//! transaction open, and a failure is an error and not half a file.

use std::fs::File;
use std::io::{self, BufWriter, Read};

use axum::body::Body;
use axum::extract::State;
use axum::http::header;
use axum::response::{IntoResponse, Response};
use futures_util::stream;
use serde::Deserialize;
use utoipa::IntoParams;

use super::Administrator;
use crate::api::extract::{Path, Query};
use crate::api::problem::{Answer, Code};
use crate::api::{Api, Shared};
use crate::{Admin, AdminError, Period};

const PIECE_BYTES: u64 = 256 << 10;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct ExportQuery {
    #[param(inline)]
    period: Option<Period>,
}

/// Download a board as CSV
#[utoipa::path(get, path = "/admin/boards/{id}/export.csv",
    params(("id" = String, Path, example = "2048-classic-4x4"), ExportQuery), security(("admin" = [])), responses(
    (status = 200, description = "As `gezi admin export` writes it", content_type = "text/csv", body = String),
    (status = 404, description = "no_such_board")))]
pub async fn export_board(
    _: Administrator,
    State(api): State<Shared>,
    Path(id): Path<String>,
    Query(query): Query<ExportQuery>,
) -> Answer<Response> {
    let name = format!("{id}.csv");
    let write = move |admin: &mut Admin, file: &std::path::Path| {
        admin.export(&id, query.period.unwrap_or_default(), &mut BufWriter::new(File::create(file).map_err(on_disk)?))
    };
    download(&api, &name, "text/csv; charset=utf-8", write).await
}

/// Download a backup
#[utoipa::path(get, path = "/admin/backup", security(("admin" = [])), responses(
    (status = 200, description = "A SQLite file, for `gezi admin restore`", content_type = "application/vnd.sqlite3")))]
pub async fn back_up(_: Administrator, State(api): State<Shared>) -> Answer<Response> {
    let name = format!("gezi-{}.db", api.zone.to_datetime(api.now().time).date());
    download(&api, &name, "application/vnd.sqlite3", Admin::backup).await
}

async fn download(
    api: &Api,
    name: &str,
    media_type: &str,
    write: impl FnOnce(&mut Admin, &std::path::Path) -> Result<(), AdminError> + Send + 'static,
) -> Answer<Response> {
    let room = api.desk.room_for_a_file().await?;
    // An open file outlives its name, so from then on nothing can be left behind.
    let written = api.desk.run(Code::NoSuchBoard, move |admin| {
        let folder = private_folder().map_err(on_disk)?;
        let path = folder.path().join("download");
        write(admin, &path)?;
        File::open(path).and_then(|file| Ok((file.metadata()?.len(), file))).map_err(on_disk)
    });
    let (length, file) = written.await?;
    let pieces = stream::try_unfold((file, room), async |(file, room)| {
        tokio::task::spawn_blocking(move || {
            let mut piece = Vec::new();
            let length = (&file).take(PIECE_BYTES).read_to_end(&mut piece)?;
            io::Result::Ok((length > 0).then_some((piece, (file, room))))
        })
        .await?
    });
    let headers = [
        (header::CONTENT_TYPE, media_type.into()),
        (header::CONTENT_LENGTH, length.to_string()),
        (header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\"")),
    ];
    Ok((headers, Body::from_stream(pieces)).into_response())
}

fn private_folder() -> io::Result<tempfile::TempDir> {
    let mut folder = tempfile::Builder::new();
    #[cfg(unix)]
    folder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    folder.prefix("gezi-").tempdir()
}

fn on_disk(error: io::Error) -> AdminError {
    AdminError::Failed(io::Error::other(format!("cannot write a temporary file: {error}")).into())
}
