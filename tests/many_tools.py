"""Fifty tools on different subjects, some of them alike."""

import inspect

from thrice.tools import Tool

CATALOGUE = """
get_weather(city): Get the current weather in a city.
get_forecast(city, day): Get the weather forecast for a coming day.
air_quality(city): Get the level of air pollution in a city.
tide_times(port): Get the times of high and low tide at a port.
local_time(city): Get the time of day in a city.
exchange_rate(base, target): Get the exchange rate between two currencies.
share_price(ticker): Get the latest price of a company's shares.
account_balance(account): Get the balance of a bank account.
unpaid_invoices(customer): List the invoices that a customer has not paid.
create_invoice(customer, amount): Create an invoice for a customer.
track_parcel(number): Find where a parcel is, by its tracking number.
order_status(order): Get the status of an order in the shop.
cancel_order(order): Cancel an order in the shop.
stock_level(item): Tell how many of an item are in the warehouse.
supplier_of(item): Find the company that supplies an item.
send_email(to, text): Send an email.
unread_mail(): Count the unread messages in the inbox.
send_sms(number, text): Send a text message to a phone.
phone_number(person): Look up a colleague's phone number.
days_off_left(person): Get the holiday days that an employee has left.
calendar_events(day): List the meetings in the calendar on a day.
book_room(room, day): Book a meeting room.
set_timer(minutes): Start a countdown timer.
add_todo(task): Add a task to the to-do list.
open_ticket(title): Open a ticket in the bug tracker.
close_ticket(ticket): Close a ticket in the bug tracker.
build_status(branch): Get the result of the latest CI build of a branch.
deploy_service(service): Deploy a service to production.
restart_service(service): Restart a service.
disk_usage(host): Get the free disk space of a server.
certificate_expiry(domain): Get the day on which a TLS certificate expires.
switch_light(room, state): Turn the light in a room on or off.
set_thermostat(degrees): Set the temperature of the heating.
lock_door(door): Lock a door of the house.
car_charge(): Get the battery level of the electric car.
play_song(title): Play a song on the speakers.
cinema_times(film): Get the times at which a film is shown.
match_score(team): Get the score of a team's latest football match.
flight_status(flight): Tell whether a flight is on time.
next_bus(stop): Get the next departure at a bus stop.
road_distance(start, end): Get the driving distance between two places.
hotel_prices(city): Find the prices of hotel rooms in a city.
find_recipe(dish): Find a recipe for a dish.
calories_in(food): Get the calories in a food.
step_count(day): Get the steps that the user walked on a day.
renew_book(title): Renew the loan of a library book.
isbn_lookup(isbn): Find the title of a book by its ISBN.
printer_ink(printer): Get the ink level of a printer.
water_plants(bed): Water a bed in the garden.
bin_day(street): Get the day of the rubbish collection in a street.
"""


def many_tools(effect="read"):
    tools = []
    for line in CATALOGUE.strip().splitlines():
        head, description = line.split(": ")
        name, _, listed = head.removesuffix(")").partition("(")

        def function(_name=name, **arguments):
            return f"{_name} answered 731"

        function.__signature__ = inspect.Signature(
            inspect.Parameter(each, inspect.Parameter.KEYWORD_ONLY, annotation=str)
            for each in listed.split(", ")
            if each
        )
        tools.append(Tool(function, effect, name=name, description=description))
    return tools
