//! What every request must pass: it is meant for this server, comes from no other site's page, and has a token.

use std::net::IpAddr;
use std::sync::Arc;

use axum::Json;
use axum::extract::{Query, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use protocol::Seat;

use crate::hatch::Refusal;
use crate::seats::Seats;

const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; connect-src 'self'; style-src 'self' 'unsafe-inline'; img-src data: blob:; \
         worker-src 'self'; font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "no-referrer"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Guard {
    pub seats: Seats,
    /// Beside `localhost` and any address in figures.
    pub hosts: Vec<String>,
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.status, Json(self.reply())).into_response()
    }
}

impl Guard {
    /// Another site can have its own name lead here, but cannot make that name an address.
    fn is_own(&self, host: &str) -> bool {
        host.parse::<Authority>().is_ok_and(|own| {
            let mut names = self.hosts.iter().map(String::as_str).chain(["localhost"]);
            own.host().trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
                || names.any(|name| name.eq_ignore_ascii_case(own.host()))
        })
    }

    fn admit(&self, request: &Request) -> Result<Seat, Refusal> {
        #[derive(serde::Deserialize)]
        struct Ticket {
            token: String,
        }
        let header = |name| request.headers().get(name).map(|own| own.to_str().unwrap_or_default());
        let Some(host) = header(header::HOST).filter(|own| self.is_own(own)) else {
            let refusal = Refusal::new(StatusCode::FORBIDDEN, "this server does not answer to that name");
            return Err(refusal.help("use its address, or start it with --allow-host"));
        };
        let is_here = |origin: &str| origin.split_once("://").is_some_and(|own| own.1.eq_ignore_ascii_case(host));
        if !header(header::ORIGIN).is_none_or(is_here) {
            return Err(Refusal::new(StatusCode::FORBIDDEN, "a page of another site cannot use this server"));
        }
        let borne = header(header::AUTHORIZATION).and_then(|own| own.split_once(' '));
        let borne = borne.filter(|own| own.0.eq_ignore_ascii_case("bearer")).map(|own| own.1.to_owned());
        let token = borne.or_else(|| Query::<Ticket>::try_from_uri(request.uri()).ok().map(|own| own.0.token));
        let seat = token.and_then(|own| self.seats.seat(&own)).ok_or_else(|| {
            Refusal::new(StatusCode::UNAUTHORIZED, "this link has no valid token")
                .help("open the whole address that \"callboard serve\" printed, or ask the trainer for a new link")
        })?;
        if self.seats.spend(seat) { Ok(seat) } else { Err(Refusal::too_often()) }
    }
}

pub async fn check(State(guard): State<Arc<Guard>>, mut request: Request, next: Next) -> Response {
    let mut response = match guard.admit(&request) {
        Ok(seat) => {
            request.extensions_mut().insert(seat);
            next.run(request).await
        }
        Err(refusal) if request.uri().path() == "/" => crate::routes::as_page(refusal),
        Err(refusal) => refusal.into_response(),
    };
    response.headers_mut().extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    if response.status() == StatusCode::UNAUTHORIZED {
        response.headers_mut().insert(header::WWW_AUTHENTICATE, HeaderValue::from_static("Bearer"));
    }
    response
}
